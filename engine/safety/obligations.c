/* Puts its obligations before each access, shift and size of a function. */
#include "engine/safety/sizes.h"

#include <string.h>

typedef struct {
    Pointers pointers;
    const SafetyPlan *plan;
    Emitter emitter;
    const bool *is_size;
    bool has_index_check; /* the front end has made one since the last access */
} Obliger;

static const char ALLOCATION_TEXT[] = "allocations succeed";
static const char OVERLAP_TEXT[] = "the buffers of the copy do not overlap";

static const Operand NO_LIMIT = {OPERAND_ABSENT, 0};

static Statement *last_check(Emitter *emitter) {
    Statement *check = emitter->code->at + emitter->code->count;
    do
        check--;
    while (check->op != OP_CHECK);
    return check;
}

static void require_non_null(Obliger *obliger, Operand pointer) {
    const Pointers *pointers = &obliger->pointers;
    if (pointer.variable >= 0 &&
        (pointers->origins[pointer.variable] & ~(FROM_ARITHMETIC | FROM_STATIC | FROM_FIELD)) == FROM_OBJECT &&
        pointers->function->variables.at[pointer.variable].kind != VARIABLE_PARAMETER &&
        (pointers->function->variables.at[pointer.variable].into != NONE ||
         pointers->function->variables.at[pointer.variable].object))
        return;
    emit_require_non_null(&obliger->emitter, pointer);
    if (pointer.variable < 0 || !is_presumed_non_null(pointers, pointer.variable))
        return;
    last_check(&obliger->emitter)->safety = SAFETY_PRESUMED;
    last_check(&obliger->emitter)->format = pointers->origins[pointer.variable] & FROM_MEMORY ? NULL : ALLOCATION_TEXT;
}

static Operand distance_of(Emitter *emitter, const Statement *access) {
    Variable distance =
        variable_new(VARIABLE_TEMPORARY, (Type){emitter->function->unit->language.pointer_bits, .is_signed = true});
    return emit_copy(emitter, &distance, access->operands.at[2]);
}

/* The first of two numbers that a run can tell. */
static Operand known_or(Emitter *emitter, Operand first, Operand second) {
    return emit_pseudo_call(emitter, "\\or", (Operand[]){first, second}, 2, (Type){64, .is_signed = true});
}

/* A struct that comes whole has all of its last array. It has more only if it was allocated so, which a run can see. */
static void require_inside_last_field(Obliger *obliger, const Statement *access, const View *view) {
    Emitter *emitter = &obliger->emitter;
    Operand span = constant_operand(view->least_span);
    if (obliger->plan->is_for_runs) {
        Operand room = emit_ghost(emitter, GHOST_ROOM, access->operands.at[1]);
        span = known_or(emitter, emit_arithmetic(emitter, OP_SUB, room, constant_operand(view->start)), span);
    }
    Operand index =
        emit_arithmetic(emitter, OP_ADD, distance_of(emitter, access), constant_operand(view->offset - view->start));
    Statement *check = emit_check(emitter, CHECK_INDEX, index,
                                  emit_arithmetic(emitter, OP_SUB, span, constant_operand(view->size - 1)));
    check->safety = SAFETY_CHECKED;
    check->tag = view->size;
}

/* The front end checks the index into an array of known size, so only that array as a whole is left to check. */
static void require_inside(Obliger *obliger, const Statement *access, const View *view) {
    Emitter *emitter = &obliger->emitter;
    Operand pointer = access->operands.at[1];
    bool is_whole_array = view->strides.count > 0 && view->span > 0 && view->start != NONE && obliger->has_index_check;
    bool is_fixed = view->strides.count == 0 || is_whole_array;
    bool is_whole = pointer.variable >= 0 && is_presumed_whole(&obliger->pointers, pointer.variable);
    if (is_whole && !is_fixed && view->least_span > 0 && view->start != NONE && obliger->plan->is_trusted) {
        require_inside_last_field(obliger, access, view);
    } else if (is_whole && is_fixed && !obliger->plan->is_for_runs) {
        Operand unknown = emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX);
        emit_check(emitter, CHECK_INDEX, unknown, pointer)->safety = SAFETY_PRESUMED;
    } else {
        int64_t size = is_whole_array ? view->span : view->size;
        Operand back = emit_ghost(emitter, GHOST_BACK, pointer);
        Operand whole = emit_arithmetic(emitter, OP_ADD, back, emit_ghost(emitter, GHOST_ROOM, pointer));
        Operand index =
            emit_arithmetic(emitter, OP_ADD, back, constant_operand(is_whole_array ? view->start : view->offset));
        if (!is_fixed)
            index = emit_arithmetic(emitter, OP_ADD, index, distance_of(emitter, access));
        emit_safety_check(emitter, CHECK_INDEX, index,
                          emit_arithmetic(emitter, OP_SUB, whole, constant_operand(size - 1)),
                          is_fixed || view->start == 0 ? (int)size : 0);
    }
    last_check(emitter)->completes = obliger->has_index_check;
}

/* A declared variable needs no check, and a declared array has the front end's. Behind a pointer that has moved, its
 * check of an index says nothing of the pointer. */
static bool is_front_ends(const Obliger *obliger, const Statement *access, const View *view) {
    int number = access->operands.at[1].variable;
    if (view->object != NONE && (view->strides.count == 0 || view->span > 0))
        return true;
    if (!obliger->has_index_check || number < 0)
        return false;
    const Variable *pointer = &obliger->pointers.function->variables.at[number];
    bool is_own_variable_array =
        view->path[0] == '[' && view->span == 0 && obliger->pointers.origins[number] == FROM_HEAP && !pointer->name;
    return pointer->object || (pointer->into != NONE && view->strides.count == 0) || is_own_variable_array;
}

static void require_for_access(Obliger *obliger, const Statement *access) {
    const View *view = obliger->pointers.function->variables.at[accessed_array(access)].view;
    if (access->silent || is_front_ends(obliger, access, view))
        return;
    require_non_null(obliger, access->operands.at[1]);
    require_inside(obliger, access, view);
}

static void require_for_bytes(Obliger *obliger, Operand pointer, Operand size) {
    Emitter *emitter = &obliger->emitter;
    const Variable *variable =
        pointer.variable >= 0 ? &obliger->pointers.function->variables.at[pointer.variable] : NULL;
    Wide offset;
    int whole = variable ? struct_around(&obliger->pointers, pointer.variable, &offset) : NONE;
    if (!variable || variable->object)
        return;
    const Variable *start = &obliger->pointers.function->variables.at[whole];
    bool is_part = offset >= 0 && offset + size.constant <= (start->object ? start->object->size : start->stride);
    if (is_part && start->object)
        return;
    require_non_null(obliger, is_part ? operand_of(whole) : pointer);
    if (is_part && !obliger->plan->is_for_runs && is_presumed_whole(&obliger->pointers, whole)) {
        Operand unknown = emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX);
        emit_check(emitter, CHECK_INDEX, unknown, operand_of(whole))->safety = SAFETY_PRESUMED;
        return;
    }
    Operand back = emit_ghost(emitter, GHOST_BACK, pointer);
    Operand all = emit_arithmetic(emitter, OP_ADD, back, emit_ghost(emitter, GHOST_ROOM, pointer));
    emit_safety_check(emitter, CHECK_INDEX, back,
                      emit_arithmetic(emitter, OP_SUB, all, constant_operand(size.constant - 1)), (int)size.constant);
    last_check(emitter)->completes = obliger->has_index_check;
}

/* Only memory or a callee can lead to a block of this function's, or to its frame, from outside that one's family. */
static bool may_share_object(const Pointers *pointers, int first, int second) {
    unsigned origins[] = {pointers->origins[first], pointers->origins[second]};
    unsigned outside = FROM_CALLER | FROM_STATIC;
    bool are_both_outside = (origins[0] & outside) && (origins[1] & outside);
    bool is_field = field_under(pointers, first) != NONE || field_under(pointers, second) != NONE;
    return ((origins[0] | origins[1]) & (FROM_MEMORY | FROM_CALLEE)) ||
           (are_both_outside && ((origins[0] | origins[1]) & FROM_CALLER)) ||
           (is_field && (origins[0] & origins[1] & ~(FROM_ARITHMETIC | FROM_FIELD)));
}

static void require_apart(Obliger *obliger, const Statement *call) {
    const Pointers *pointers = &obliger->pointers;
    Emitter *emitter = &obliger->emitter;
    const Operand *operands = call->operands.at;
    Operand holds = operand_of(call->target);
    bool are_related = pointers->families[operands[0].variable] == pointers->families[operands[1].variable];
    if (obliger->plan->is_for_runs) {
        Statement *asked = &emitter->code->at[emitter->code->count - 1];
        UNSHARE(asked->operands);
        PUSH(asked->operands, constant_operand(are_related));
        emit_safety_check(emitter, CHECK_LENGTH, holds, NO_LIMIT, 1);
    } else if (are_related) {
        Operand distance = emit_arithmetic(emitter, OP_SUB, operands[0], operands[1]);
        Operand is_near = emit_and(
            emitter, emit_comparison(emitter, OP_LT, distance, operands[2]),
            emit_comparison(emitter, OP_LT, emit_arithmetic(emitter, OP_SUB, operands[1], operands[0]), operands[2]));
        holds = emit_implies(emitter, is_near, emit_comparison(emitter, OP_EQ, distance, constant_operand(0)));
        emit_safety_check(emitter, CHECK_LENGTH, holds, NO_LIMIT, 1);
    } else if (may_share_object(pointers, operands[0].variable, operands[1].variable)) {
        emit_presumption(emitter, CHECK_LENGTH, holds, OVERLAP_TEXT);
    } else {
        return;
    }
    last_check(emitter)->format = OVERLAP_TEXT;
    last_check(emitter)->completes = call->completes;
}

/* In a run, an object is all of a struct. An index or a length that leaves one of its arrays is a fault all the same.
 */
static void narrow_to_field(Obliger *obliger, const Statement *load) {
    Emitter *emitter = &obliger->emitter;
    Ghost ghost = load->op == OP_LOAD ? emitter->function->variables.at[accessed_array(load)].view->ghost : GHOST_NONE;
    int field = ghost > GHOST_START ? field_under(&obliger->pointers, load->operands.at[1].variable) : NONE;
    if (field == NONE)
        return;
    Variable start = emitter->function->variables.at[field];
    Operand value = emit_arithmetic(emitter, OP_SUB, load->operands.at[1], operand_of(field));
    if (ghost == GHOST_ROOM) {
        value = emit_arithmetic(emitter, OP_SUB, constant_operand(start.field_size), value);
        value = start.is_last_field ? known_or(emitter, operand_of(load->target), value) : value;
    }
    PUSH(*emitter->code, synthetic_copy(load->target, value, load->site));
}

/* A string that users store somewhere, or that the library returns, can be as long as they like. */
static void give_length(Obliger *obliger, const Statement *statement) {
    const Pointers *pointers = &obliger->pointers;
    bool is_origin =
        statement->op == OP_CALL ? statement->origin == ORIGIN_INPUT : statement->op == OP_LOAD && !statement->silent;
    if (is_origin && is_pointer(pointers->function, operand_of(statement->target)) &&
        is_read_as_string(pointers, statement->target))
        emit_some_string(&obliger->emitter, operand_of(statement->target), STRING_IN_MORE);
}

static void require_for(Obliger *obliger, const Statement *statement) {
    Emitter *emitter = &obliger->emitter;
    bool is_shift = statement->op == OP_SHL || statement->op == OP_SHR;
    if (statement->op == OP_LOAD || statement->op == OP_STORE)
        require_for_access(obliger, statement);
    else if (bytes_accessed_by(statement) > 0)
        require_for_bytes(obliger, statement->operands.at[0], constant_operand(bytes_accessed_by(statement)));
    else if (is_shift && !statement->silent && statement->operands.at[1].variable >= 0)
        emit_safety_check(emitter, CHECK_SHIFT, statement->operands.at[1],
                          constant_operand(emitter->function->variables.at[statement->target].type.bits), 1);
    sizes_require_no_wrap(&obliger->pointers, obliger->is_size, statement, emitter);
}

/* An obligation may take the accesses before it to have succeeded. */
static void assume_front_ends_check(Obliger *obliger, const Statement *check) {
    Emitter *emitter = &obliger->emitter;
    if (check->safety || check->advisory || (check->check != CHECK_INDEX && check->check != CHECK_DIVISOR))
        return;
    obliger->has_index_check |= check->check == CHECK_INDEX;
    emit_success(emitter, check->operands.at[0], check->operands.count == 2 ? check->operands.at[1] : NO_LIMIT);
}

/* Null that the program itself has stored is a finding, so a run gives up only on one that it has chosen. */
static void presume_non_null(Obliger *obliger, const Statement *statement) {
    const Pointers *pointers = &obliger->pointers;
    int target = statement->op == OP_STORE ? statement->operands.at[1].variable : statement->target;
    bool is_origin = statement->op == OP_STORE
                         ? pointers->function->variables.at[statement->target].view->ghost
                         : statement->op == OP_CALL || (statement->op == OP_LOAD && !statement->silent);
    if (!obliger->plan->is_trusted || !is_origin || !is_pointer(pointers->function, operand_of(target)) ||
        !is_presumed_non_null(pointers, target) || !(uses_of(pointers, target) & IS_USED))
        return;
    emit_fact(&obliger->emitter, operand_of(target));
    obliger->emitter.code->at[obliger->emitter.code->count - 1].safety = SAFETY_PRESUMED;
}

/* `p < end` leaves room for a whole element only because the two lie whole elements apart. */
static void presume_aligned(Obliger *obliger, const Statement *comparison) {
    const Function *function = obliger->pointers.function;
    Emitter *emitter = &obliger->emitter;
    const Operand *sides = comparison->operands.at;
    if (!obliger->plan->is_trusted || obliger->plan->is_for_runs || comparison->op < OP_EQ || comparison->op > OP_GE ||
        !is_pointer(function, sides[0]) || !is_pointer(function, sides[1]))
        return;
    int stride = function->variables.at[sides[0].variable].stride;
    bool is_walked =
        (uses_of(&obliger->pointers, sides[0].variable) | uses_of(&obliger->pointers, sides[1].variable)) & IS_INDEXED;
    if (stride == 1 || stride != function->variables.at[sides[1].variable].stride || !is_walked)
        return;
    for (int i = 0; i < 2; i++) {
        Operand distance = emit_arithmetic(emitter, OP_SUB, sides[i], sides[1 - i]);
        Operand is_apart = emit_comparison(emitter, OP_GE, distance, constant_operand(stride));
        emit_fact(emitter,
                  emit_implies(emitter, emit_comparison(emitter, OP_GT, distance, constant_operand(0)), is_apart));
    }
}

/* A run stops at a check that fails, so it need not assume the others. That is a third of its statements. */
static void drop_assumed_successes(Function *function) {
    EACH(block, function->blocks) {
        int kept = 0;
        EACH(statement, block->code) {
            if (statement->op != OP_ASSUME || statement->safety != SAFETY_CHECKED) {
                block->code.at[kept++] = *statement;
                continue;
            }
            const Statement *before = kept > 0 ? &block->code.at[kept - 1] : NULL;
            kept -= before && before->silent && before->op >= OP_EQ && before->op <= OP_GE &&
                    before->target == statement->operands.at[0].variable;
        }
        block->code.count = kept;
    }
}

static bool reads_back(const Function *function, const Statement *store, const Statement *load) {
    if (store->op != OP_STORE || load->op != OP_LOAD || store->advisory || load->operands.count != 2 ||
        store->operands.at[0].variable < 0)
        return false;
    const Variable *array = &function->variables.at[store->target];
    return accessed_array(load) == store->target && load->operands.at[1].variable == store->operands.at[1].variable &&
           load->operands.at[1].variable >= 0 && array->view->bits == 0 &&
           type_equal(array->type, function->variables.at[store->operands.at[0].variable].type);
}

/* For `while ((*to++ = *from++))`, GCC reads the letter back from `to`. It is `from` that must be a string. */
static const Function *without_reading_back(const Function *original) {
    Function *function = function_without_code(original);
    for (int b = 0; b < original->blocks.count; b++) {
        EACH(statement, original->blocks.at[b].code) {
            bool is_copy = statement > original->blocks.at[b].code.at && reads_back(original, statement - 1, statement);
            PUSH(function->blocks.at[b].code,
                 is_copy ? synthetic_copy(statement->target, statement[-1].operands.at[0], statement->site)
                         : *statement);
        }
    }
    return function;
}

Function *safety_add_obligations(const Function *original, const SafetyPlan *plan, Demands *demands) {
    original = without_reading_back(original);
    Obliger obliger = {pointers_survey(original, plan), plan, .emitter.function = function_without_code(original)};
    obliger.is_size = sizes_find(&obliger.pointers);
    for (int b = 0; b < original->blocks.count; b++) {
        obliger.emitter.code = &obliger.emitter.function->blocks.at[b].code;
        obliger.has_index_check = false;
        EACH(statement, original->blocks.at[b].code) {
            obliger.emitter.site = statement->site;
            require_for(&obliger, statement);
            presume_aligned(&obliger, statement);
            PUSH(*obliger.emitter.code, *statement);
            if (is_call_of(statement, "\\apart"))
                require_apart(&obliger, statement);
            if (plan->is_for_runs) {
                narrow_to_field(&obliger, statement);
                give_length(&obliger, statement);
            }
            if (statement->op == OP_CHECK)
                assume_front_ends_check(&obliger, statement);
            obliger.has_index_check &=
                statement->op != OP_LOAD && statement->op != OP_STORE && statement->op != OP_FORGET;
            presume_non_null(&obliger, statement);
        }
    }
    if (plan->is_for_runs)
        drop_assumed_successes(obliger.emitter.function);
    *demands = pointers_demands(&obliger.pointers, obliger.is_size);
    safety_add_progress(obliger.emitter.function, plan);
    return obliger.emitter.function;
}
