/* The views for what a pointer's object is like, and the statements that speak of them. */
#include "engine/safety/safety.h"

#include <assert.h>

/* In a run, each lies beyond all that the program itself can reach. */
enum { GHOST_OFFSET = 1 << 28 };

#define GHOST_VIEW(name, which)                                                                                        \
    {                                                                                                                  \
        .path = (name), .of = "", .kind = "ghost;", .object = NONE, .element = 1, .offset = GHOST_OFFSET, .size = 8,   \
        .start = NONE, .is_constant = true, .ghost = (which)                                                           \
    }

/* No object is larger than the greatest difference of two pointers. */
const Variable *ghost_view(Ghost ghost) {
    /* In the order of `Ghost`, from GHOST_START on. */
    static const View VIEWS[] = {GHOST_VIEW(".\\start", GHOST_START), GHOST_VIEW(".\\back", GHOST_BACK),
                                 GHOST_VIEW(".\\room", GHOST_ROOM)};
    static const Type TYPES[] = {{.bits = 64, .is_pointer = true}, {.bits = SLACK_BITS}, {.bits = 63}};
    static Variable variables[sizeof VIEWS / sizeof *VIEWS];
    assert(ghost != GHOST_NONE);
    int index = (int)ghost - GHOST_START;
    Variable *variable = &variables[index];
    *variable = variable_new(VARIABLE_ARRAY, TYPES[index]);
    variable->view = &VIEWS[index];
    variable->name = "\\room(@)";
    variable->hidden = variable->approximate = true;
    return variable;
}

Operand emit_ghost(Emitter *emitter, Ghost ghost, Operand pointer) {
    Operand value = emit_load(emitter, emit_view(emitter, ghost_view(ghost), NONE), pointer);
    emitter->code->at[emitter->code->count - 1].safety = SAFETY_CHECKED;
    return value;
}

void emit_known(Emitter *emitter, const Variable *view, Operand pointer, Operand value) {
    emit_store(emitter, emit_view(emitter, view, NONE), pointer, value);
    emitter->code->at[emitter->code->count - 1].advisory = true;
}

void emit_new_block(Emitter *emitter, Operand pointer, Operand size) {
    Operand fits = emit_comparison(emitter, OP_LE, size, constant_operand(INT64_MAX));
    emit_fact(emitter, emit_implies(emitter, emit_comparison(emitter, OP_NE, pointer, constant_operand(0)), fits));
    /* A size that does not fit gives null, whose room means nothing. So it need not wrap. */
    Variable exact = variable_new(VARIABLE_TEMPORARY, ghost_view(GHOST_ROOM)->type);
    exact.no_overflow = true;
    size = size.variable < 0 ? size : emit_operation(emitter, OP_ADD, &exact, size, constant_operand(0));
    emit_known(emitter, ghost_view(GHOST_ROOM), pointer, size);
}

static void assume_success(Emitter *emitter, Operand condition) {
    emit_fact(emitter, condition);
    emitter->code->at[emitter->code->count - 1].safety = SAFETY_CHECKED;
}

void emit_safety_check(Emitter *emitter, CheckKind kind, Operand value, Operand limit, int unit) {
    Statement *check = emit_check(emitter, kind, value, limit);
    check->safety = SAFETY_CHECKED;
    check->tag = unit;
    emit_success(emitter, value, limit);
}

void emit_success(Emitter *emitter, Operand value, Operand limit) {
    if (limit.variable == OPERAND_ABSENT) {
        assume_success(emitter, value);
        return;
    }
    assume_success(emitter, emit_comparison(emitter, OP_LE, constant_operand(0), value));
    assume_success(emitter, emit_comparison(emitter, OP_LT, value, limit));
}

void emit_require_non_null(Emitter *emitter, Operand pointer) {
    emit_safety_check(emitter, CHECK_NULL, emit_ghost(emitter, GHOST_START, pointer), operand_of(OPERAND_ABSENT), 1);
}

/* A pointer before its object has room for nothing. */
void emit_require_bytes(Emitter *emitter, Operand pointer, Operand size) {
    Operand limit = emit_arithmetic(emitter, OP_ADD, emit_ghost(emitter, GHOST_ROOM, pointer), constant_operand(1));
    emit_safety_check(emitter, CHECK_LENGTH, size, limit, 1);
    Operand is_inside = emit_comparison(emitter, OP_LE, constant_operand(0), emit_ghost(emitter, GHOST_BACK, pointer));
    emit_safety_check(emitter, CHECK_LENGTH, is_inside, operand_of(OPERAND_ABSENT), 1);
}

void emit_presumption(Emitter *emitter, CheckKind kind, Operand holds, const char *text) {
    Statement *check = emit_check(emitter, kind, holds, operand_of(OPERAND_ABSENT));
    check->safety = SAFETY_PRESUMED;
    check->format = text;
    emit_success(emitter, holds, operand_of(OPERAND_ABSENT));
}

Operand emit_pseudo_call(Emitter *emitter, const char *name, const Operand *operands, int count, Type result) {
    int target =
        result.bits > 0 ? function_add_variable(emitter->function, variable_new(VARIABLE_TEMPORARY, result)) : NONE;
    Statement call = synthetic_statement(OP_CALL, target, emitter->site);
    call.callee = name;
    call.origin = ORIGIN_APPROX;
    call.returns = call.silent = true;
    for (int i = 0; i < count; i++)
        PUSH(call.operands, operands[i]);
    PUSH(*emitter->code, call);
    return operand_of(target == NONE ? OPERAND_ABSENT : target);
}

void emit_require_apart(Emitter *emitter, Operand first, Operand second, Operand size) {
    if (first.variable >= 0 && second.variable >= 0)
        emit_pseudo_call(emitter, "\\apart", (Operand[]){first, second, size}, 3, (Type){.bits = 1});
}

Operand emit_length_if_known(Emitter *emitter, const Variable *length, Operand pointer) {
    Operand value = emit_load(emitter, emit_view(emitter, length, NONE), pointer);
    emitter->code->at[emitter->code->count - 1].advisory = true;
    return value;
}

void emit_some_string(Emitter *emitter, Operand pointer, StringObject object) {
    enum { LENGTH_BITS = 11 };
    Operand length = emit_arbitrary(emitter, (Type){.bits = LENGTH_BITS}, ORIGIN_INPUT);
    emit_pseudo_call(emitter, "\\string", (Operand[]){pointer, length, constant_operand(object)}, 3, (Type){0});
}
