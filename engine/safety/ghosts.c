/* The views for what a pointer's object is like, and the statements that speak of them. */
#include "engine/safety/safety.h"

/* In a run, each lies beyond all that the program itself can reach. */
enum { GHOST_OFFSET = 1 << 28 };

#define GHOST_VIEW(name, which)                                                                                        \
    {                                                                                                                  \
        .path = (name), .of = "", .kind = "ghost;", .object = NONE, .element = 1, .offset = GHOST_OFFSET, .size = 8,   \
        .start = NONE, .is_constant = true, .ghost = (which)                                                           \
    }

static const View VIEWS[] = {[GHOST_START] = GHOST_VIEW(".\\start", GHOST_START),
                             [GHOST_BACK] = GHOST_VIEW(".\\back", GHOST_BACK),
                             [GHOST_ROOM] = GHOST_VIEW(".\\room", GHOST_ROOM)};

/* No object is larger than the greatest difference of two pointers. */
const Variable *ghost_view(Ghost ghost) {
    static const Type TYPES[] = {[GHOST_START] = {.bits = 64, .is_pointer = true},
                                 [GHOST_BACK] = {.bits = 64, .is_signed = true},
                                 [GHOST_ROOM] = {.bits = 63}};
    static Variable variables[GHOST_ROOM + 1];
    Variable *variable = &variables[ghost];
    *variable = variable_new(VARIABLE_ARRAY, TYPES[ghost]);
    variable->view = &VIEWS[ghost];
    variable->name = "\\room(@)";
    variable->hidden = variable->approximate = true;
    return variable;
}

Operand emit_ghost(Emitter *emitter, Ghost ghost, Operand pointer) {
    return emit_load(emitter, emit_view(emitter, ghost_view(ghost), NONE), pointer);
}

void emit_known(Emitter *emitter, const Variable *view, Operand pointer, Operand value) {
    emit_store(emitter, emit_view(emitter, view, NONE), pointer, value);
    emitter->code->at[emitter->code->count - 1].advisory = true;
}

void emit_new_block(Emitter *emitter, Operand pointer, Operand size) {
    Operand fits = emit_comparison(emitter, OP_LE, size, constant_operand(INT64_MAX));
    emit_fact(emitter, emit_implies(emitter, emit_comparison(emitter, OP_NE, pointer, constant_operand(0)), fits));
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
