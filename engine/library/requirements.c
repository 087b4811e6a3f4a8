/* The obligations of a pointer that is handed to a library. */
#include "engine/library/memory.h"

static bool is_declared(const Emitter *emitter, Operand pointer) {
    const Variable *variable = pointer.variable >= 0 ? &emitter->function->variables.at[pointer.variable] : NULL;
    return variable && (variable->object || variable->into != NONE);
}

Operand library_string_length(const Library *library, Emitter *emitter, Operand text) {
    return emit_load(emitter, emit_view(emitter, library_field(library, ".strlen"), NONE), text);
}

void library_require_string(const Library *library, Emitter *emitter, Operand text) {
    if (!is_declared(emitter, text))
        emit_require_non_null(emitter, text);
    Operand length = library_string_length(library, emitter, text);
    emitter->code->at[emitter->code->count - 1].safety = SAFETY_CHECKED;
    emit_require_bytes(emitter, text, emit_arithmetic(emitter, OP_ADD, length, constant_operand(1)));
}

void library_require_bytes(Emitter *emitter, Operand pointer, Operand size) {
    if (!is_declared(emitter, pointer)) {
        Operand start = emit_ghost(emitter, GHOST_START, pointer);
        Variable like = emitter->function->variables.at[start.variable];
        if (size.variable != OPERAND_CONSTANT || size.constant == 0)
            start = emit_choice(emitter, &like, size, start, constant_operand(1));
        emit_safety_check(emitter, CHECK_NULL, start, operand_of(OPERAND_ABSENT), 1);
    }
    emit_require_bytes(emitter, pointer, size);
}
