/* Rewrites a function so that what its obligations and contracts ask of a pointer's object is in ordinary variables. */
#include "engine/safety/follower.h"

static void tell_room(Follower *follower, Operand name, Operand room) {
    emit_known(&follower->emitter, ghost_view(GHOST_ROOM), name, room);
}

/* A field's room is memory under the field. */
static void store_pointer(Follower *follower, const Statement *store) {
    Emitter *emitter = &follower->emitter;
    Operand room = room_to_hand_on(follower, store->operands.at[0]);
    Variable kept = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
    room = emit_operation(emitter, OP_MAX, &kept, room, constant_operand(0));
    PUSH(*emitter->code, *store);
    tell_room(follower, emit_load(emitter, store->target, store->operands.at[1]), room);
}

/* A load that is not the obligations' own belongs to a contract. */
static void follow_load(Follower *follower, const Statement *load, const View *view) {
    Operand pointer = load->operands.at[1];
    Operand value;
    if (view->ghost == GHOST_START)
        value = start_of(follower, pointer);
    else if (view->ghost == GHOST_BACK)
        value = whole_back_of(follower, pointer);
    else if (view->ghost)
        value = load->safety ? room_of(follower, pointer) : room_to_hand_on(follower, pointer);
    else if (load->advisory && !(uses_of(&follower->pointers, pointer.variable) & (IS_STRING | IS_FILLED)))
        value = emit_arbitrary(&follower->emitter, follower->plan->length->type, ORIGIN_APPROX);
    else
        value = length_of(follower, pointer);
    assign_silently(follower, load->target, value);
    if (view->is_endless && !load->advisory && is_stored_string(follower, pointer))
        presume_zero(follower, pointer, value);
}

static bool is_length_wanted(const Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    if (!is_pointer(pointers->function, pointer))
        return false;
    const Statement *made = pointers->definitions[pointer.variable];
    bool is_literal = made && made->op == OP_CALL && made->callee && made->callee[0] == '\\';
    return is_literal || (uses_of(pointers, pointer.variable) & IS_STRING);
}

static void follow_known(Follower *follower, const Statement *store, const View *view) {
    Emitter *emitter = &follower->emitter;
    Operand value = store->operands.at[0];
    Operand pointer = store->operands.at[1];
    if (!view->ghost && !is_length_wanted(follower, pointer))
        return;
    if (!has_ends(follower, pointer)) {
        PUSH(*emitter->code, *store);
    } else if (view->ghost) {
        assign_silently(follower, variables_of(follower, pointer.variable).high.variable,
                        advanced(follower, pointer, value));
        follower->moved[pointer.variable].changes++;
    } else {
        /* The string from the low end may end sooner, but no later. */
        Operand back = back_of(follower, pointer);
        Operand length = length_if(follower, emit_comparison(emitter, OP_EQ, back, constant_operand(0)), value);
        Operand is_shorter = emit_comparison(emitter, OP_LE, length, emit_arithmetic(emitter, OP_ADD, back, value));
        emit_fact(emitter,
                  emit_implies(emitter, emit_comparison(emitter, OP_GE, back, constant_operand(0)), is_shorter));
        emit_known(emitter, follower->plan->length, low_end(follower, pointer), length);
    }
}

static bool has_room_worth_keeping(const Follower *follower, const Statement *store) {
    const Variable *field = variable_at(follower, store->target);
    return field->type.is_pointer && field->rank == 1 && !(uses_of(&follower->pointers, store->target) & IS_STRUCT);
}

static void follow_access(Follower *follower, const Statement *access, const View *view) {
    bool is_letter = is_letter_of_string(follower, access, view);
    if (view->ghost || view->is_endless)
        (access->op == OP_LOAD ? follow_load : follow_known)(follower, access, view);
    else if (access->op == OP_STORE && is_letter)
        write_letter(follower, access);
    else if (access->op == OP_STORE && has_room_worth_keeping(follower, access))
        store_pointer(follower, access);
    else if (access->op == OP_LOAD && has_ends(follower, operand_of(access->target)))
        define_with_ends(follower, access);
    else
        PUSH(*follower->emitter.code, *access);
    if (access->op == OP_LOAD && is_letter)
        read_letter(follower, access);
}

/* What an inlined body knows of a pointer passes in and out as memory under it. */
static void hand_over(Follower *follower, Operand pointer) {
    if (!is_pointer(follower->pointers.function, pointer) ||
        (uses_of(&follower->pointers, pointer.variable) & IS_STRUCT))
        return;
    Variable kept = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
    Operand room = room_to_hand_on(follower, pointer);
    if (has_ends(follower, pointer) || variable_at(follower, pointer.variable)->object)
        tell_room(follower, pointer, emit_operation(&follower->emitter, OP_MAX, &kept, room, constant_operand(0)));
}

static void follow_statement(Follower *follower, const Statement *statement) {
    follower->emitter.site = statement->site;
    for (int i = 0; statement->inlined && i < statement->operands.count; i++)
        hand_over(follower, statement->operands.at[i]);
    if (statement->op == OP_LOAD || statement->op == OP_STORE)
        follow_access(follower, statement, variable_at(follower, accessed_array(statement))->view);
    else if (has_ends(follower, operand_of(statement->target)))
        define_with_ends(follower, statement);
    else
        PUSH(*follower->emitter.code, *statement);
    Operand target = operand_of(statement->op == OP_STORE ? NONE : statement->target);
    bool is_read =
        (statement->op == OP_LOAD && !statement->silent) || (statement->op == OP_CALL && !statement->points_back);
    bool is_field = target.variable >= 0 && variable_at(follower, target.variable)->field_size > 0;
    if (is_read || (is_field && is_stored_string(follower, target)))
        presume_zero(follower, target, operand_of(OPERAND_ABSENT));
}

/* A pointer that leaves the function takes its room along. */
static void measure_what_leaves(Pointers *pointers) {
    const Function *function = pointers->function;
    EACH(block, function->blocks) {
        if (block->end == END_RETURN && is_pointer(function, block->operand))
            pointers->uses[pointers->families[block->operand.variable]] |= IS_MEASURED;
        EACH(statement, block->code) {
            int count = statement->op == OP_STORE ? 1 : statement->inlined ? statement->operands.count : 0;
            for (int i = 0; i < count; i++) {
                if (is_pointer(function, statement->operands.at[i]))
                    pointers->uses[pointers->families[statement->operands.at[i].variable]] |= IS_MEASURED;
            }
        }
    }
}

Function *safety_follow_extents(const Function *original, const SafetyPlan *plan) {
    Follower follower = {pointers_survey(original, plan),
                         plan,
                         {function_without_code(original), NULL, original->blocks.at[0].site},
                         NEW(Moved, original->variables.count),
                         NULL};
    follower.is_callers = find_callers_families(&follower.pointers);
    measure_what_leaves(&follower.pointers);
    Function *function = follower.emitter.function;
    follower.emitter.code = &function->blocks.at[0].code;
    for (int v = 0; v < original->variables.count; v++) {
        if (original->variables.at[v].kind == VARIABLE_PARAMETER && has_ends(&follower, operand_of(v)))
            start_afresh(&follower, v);
    }
    share_low_ends(&follower);
    for (int b = 0; b < original->blocks.count; b++) {
        follower.emitter.code = &function->blocks.at[b].code;
        EACH(statement, original->blocks.at[b].code)
            follow_statement(&follower, statement);
        if (original->blocks.at[b].end == END_RETURN)
            hand_over(&follower, original->blocks.at[b].operand);
    }
    return function;
}
