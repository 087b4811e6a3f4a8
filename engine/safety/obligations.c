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
    if (pointer.variable >= 0 && (pointers->origins[pointer.variable] & ~FROM_ARITHMETIC) == FROM_OBJECT &&
        pointers->function->variables.at[pointer.variable].kind != VARIABLE_PARAMETER &&
        (pointers->function->variables.at[pointer.variable].into != NONE ||
         pointers->function->variables.at[pointer.variable].object))
        return;
    emit_require_non_null(&obliger->emitter, pointer);
    if (pointer.variable >= 0 && is_presumed_non_null(pointers, pointer.variable))
        last_check(&obliger->emitter)->safety = SAFETY_PRESUMED;
}

/* The front end checks the index into an array of known size, so only that array as a whole is left to check. */
static void require_inside(Obliger *obliger, const Statement *access, const View *view) {
    Emitter *emitter = &obliger->emitter;
    Operand pointer = access->operands.at[1];
    bool is_whole_array = view->strides.count > 0 && view->span > 0 && view->start != NONE && obliger->has_index_check;
    bool is_fixed = view->strides.count == 0 || is_whole_array;
    if (is_fixed && !obliger->plan->is_for_runs && pointer.variable >= 0 &&
        is_presumed_whole(&obliger->pointers, pointer.variable)) {
        emit_check(emitter, CHECK_INDEX, emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX), pointer)->safety =
            SAFETY_PRESUMED;
        return;
    }
    int64_t size = is_whole_array ? view->span : view->size;
    Operand back = emit_ghost(emitter, GHOST_BACK, pointer);
    Operand whole = emit_arithmetic(emitter, OP_ADD, back, emit_ghost(emitter, GHOST_ROOM, pointer));
    Operand index =
        emit_arithmetic(emitter, OP_ADD, back, constant_operand(is_whole_array ? view->start : view->offset));
    if (!is_fixed) {
        Variable distance =
            variable_new(VARIABLE_TEMPORARY, (Type){emitter->function->unit->language.pointer_bits, .is_signed = true});
        index = emit_arithmetic(emitter, OP_ADD, index, emit_copy(emitter, &distance, access->operands.at[2]));
    }
    emit_safety_check(emitter, CHECK_INDEX, index, emit_arithmetic(emitter, OP_SUB, whole, constant_operand(size - 1)),
                      (int)size);
}

/* A declared variable needs no check, and a declared array has the front end's. */
static bool is_front_ends(const Obliger *obliger, const Statement *access, const View *view) {
    int number = access->operands.at[1].variable;
    const Variable *pointer = number >= 0 ? &obliger->pointers.function->variables.at[number] : NULL;
    if (view->object != NONE && (view->strides.count == 0 || view->span > 0))
        return true;
    bool is_variable_array = view->path[0] == '[' && view->span == 0;
    return obliger->has_index_check && pointer && (pointer->object || pointer->into != NONE || is_variable_array);
}

static void require_for_access(Obliger *obliger, const Statement *access) {
    const View *view = obliger->pointers.function->variables.at[accessed_array(access)].view;
    if (access->silent || is_front_ends(obliger, access, view))
        return;
    require_non_null(obliger, access->operands.at[1]);
    require_inside(obliger, access, view);
}

/* An assignment of a struct is a copy or a fill of bytes. */
static void require_for_block(Obliger *obliger, const Statement *call) {
    bool copies = strcmp(call->callee, "\\copy") == 0;
    if ((!copies && strcmp(call->callee, "\\fill") != 0) || call->operands.count != 3 ||
        call->operands.at[2].variable == OPERAND_ABSENT)
        return;
    for (int i = 0; i <= copies; i++) {
        Operand pointer = call->operands.at[i];
        const Variable *variable =
            pointer.variable >= 0 ? &obliger->pointers.function->variables.at[pointer.variable] : NULL;
        if (!variable || variable->object || (variable->into != NONE && obliger->has_index_check))
            continue;
        require_non_null(obliger, pointer);
        emit_require_bytes(&obliger->emitter, pointer, call->operands.at[2]);
    }
}

static void require_for(Obliger *obliger, const Statement *statement) {
    Emitter *emitter = &obliger->emitter;
    bool is_shift = statement->op == OP_SHL || statement->op == OP_SHR;
    if (statement->op == OP_LOAD || statement->op == OP_STORE)
        require_for_access(obliger, statement);
    else if (statement->op == OP_CALL && statement->callee)
        require_for_block(obliger, statement);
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

static bool is_followed_by_bound(const Function *function, int position) {
    EACH(parameter, function->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && parameter->position == position + 1)
            return parameter->type.is_pointer ? parameter->name && strstr(parameter->name, "end")
                                              : parameter->type.bits >= 32;
    }
    return false;
}

static Demands demands_of(const Obliger *obliger) {
    const Function *function = obliger->pointers.function;
    Demands demands = {0};
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *parameter = &function->variables.at[v];
        if (parameter->kind != VARIABLE_PARAMETER || parameter->position < 0 ||
            parameter->position >= DEMANDED_POSITIONS)
            continue;
        uint64_t bit = UINT64_C(1) << parameter->position;
        unsigned uses = uses_of(&obliger->pointers, v);
        /* Letters that are only read, with no count or end beside them, can end only in a zero. */
        bool is_text = strcmp(parameter->pointee, "char") == 0 && (uses & (IS_INDEXED | IS_WRITTEN)) == IS_INDEXED &&
                       !is_followed_by_bound(function, parameter->position);
        demands.non_null |= (uses & (IS_USED | IS_TESTED)) == IS_USED ? bit : 0;
        demands.strings |= (uses & IS_STRING) || is_text ? bit : 0;
        demands.written |= uses & IS_WRITTEN ? bit : 0;
        demands.structs |= uses & IS_STRUCT ? bit : 0;
        demands.sizes |= obliger->is_size[v] ? bit : 0;
    }
    return demands;
}

Function *safety_add_obligations(const Function *original, const SafetyPlan *plan, Demands *demands) {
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
            if (statement->op == OP_CHECK)
                assume_front_ends_check(&obliger, statement);
            obliger.has_index_check &=
                statement->op != OP_LOAD && statement->op != OP_STORE && statement->op != OP_FORGET;
            presume_non_null(&obliger, statement);
        }
    }
    *demands = demands_of(&obliger);
    return obliger.emitter.function;
}
