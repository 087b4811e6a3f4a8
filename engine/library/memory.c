/* Turns a row's clauses about memory into obligations before the call, and extents after it. The front end's own
 * pseudo-calls for literals and `alloca` make blocks too. */
#include "engine/library/library.h"

#include <string.h>

typedef struct {
    const Library *library;
    const MemoryUse *use;
} Arguments;

static const Variable *length_view(const Library *library) {
    return library_field(library, ".strlen");
}

static Operand length_of(const Library *library, Emitter *emitter, Operand pointer) {
    return emit_load(emitter, emit_view(emitter, length_view(library), NONE), pointer);
}

static Operand resolve(Emitter *emitter, const Syntax *name, void *context) {
    const Arguments *arguments = context;
    if (name->kind == SYNTAX_MEMBER) {
        Operand pointer = resolve(emitter, name->parts.at[0], context);
        bool is_length = strcmp(name->text, ".strlen") == 0 && pointer.variable != OPERAND_ABSENT;
        return is_length ? length_of(arguments->library, emitter, pointer) : operand_of(OPERAND_ABSENT);
    }
    int position = name->kind == SYNTAX_NAME ? row_position(arguments->use->row, name->text) : NONE;
    return position == NONE ? operand_of(OPERAND_ABSENT) : arguments->use->call.operands.at[position];
}

/* With no bytes to move, a pointer may be null. */
static void require_non_null_for(Emitter *emitter, Operand pointer, Operand size) {
    Operand start = emit_ghost(emitter, GHOST_START, pointer);
    Variable like = emitter->function->variables.at[start.variable];
    if (size.variable != OPERAND_CONSTANT || size.constant == 0)
        start = emit_choice(emitter, &like, size, start, constant_operand(1));
    emit_safety_check(emitter, CHECK_NULL, start, operand_of(OPERAND_ABSENT), 1);
}

static void require(const Library *library, Emitter *emitter, Operand pointer, Operand size, bool is_checked) {
    const Variable *variable = pointer.variable >= 0 ? &emitter->function->variables.at[pointer.variable] : NULL;
    bool is_declared = variable && (variable->object || variable->into != NONE);
    bool is_string = size.variable == OPERAND_ABSENT;
    if (pointer.variable == OPERAND_ABSENT || (is_declared && is_checked && !is_string))
        return;
    if (!is_declared && is_string)
        emit_require_non_null(emitter, pointer);
    else if (!is_declared)
        require_non_null_for(emitter, pointer, size);
    if (is_string)
        size = emit_arithmetic(emitter, OP_ADD, length_of(library, emitter, pointer), constant_operand(1));
    emit_require_bytes(emitter, pointer, size);
}

static bool says_what_it_fills(const Row *row, int position) {
    EACH(clause, row->memory) {
        if (clause->kind == MEMORY_FILLS && clause->position == position)
            return true;
    }
    return false;
}

/* Nothing says how much `sprintf` writes, so its call gets an obligation that stays open. */
static void doubt_unbounded_writes(const Row *row, Emitter *emitter, const Statement *call) {
    EACH(step, row->steps) {
        if (step->kind != STEP_WRITES || !step->first || step->first->kind != SYNTAX_NAME || step->second)
            continue;
        int position = row_position(row, step->first->text);
        if (position == NONE || call->operands.at[position].variable < 0 || says_what_it_fills(row, position))
            continue;
        Operand fits = emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX);
        emit_safety_check(emitter, CHECK_LENGTH, fits, operand_of(OPERAND_ABSENT), 1);
    }
}

MemoryUse library_require_memory(const Library *library, const Row *row, Emitter *emitter, Statement call,
                                 bool is_checked) {
    MemoryUse use = {row, call, {0}};
    Scope scope = {.resolve = resolve, .context = &(Arguments){library, &use}};
    for (int i = 0; row && i < row->memory.count; i++) {
        const MemoryClause *clause = &row->memory.at[i];
        Operand size = clause->size ? compile_value(emitter, clause->size, &scope) : operand_of(OPERAND_ABSENT);
        if (size.variable >= 0) {
            Variable like = emitter->function->variables.at[size.variable];
            size = emit_copy(emitter, &like, size);
        }
        PUSH(use.sizes, size);
        if (clause->kind == MEMORY_READS || clause->kind == MEMORY_FILLS)
            require(library, emitter, call.operands.at[clause->position], size, is_checked);
    }
    if (row)
        doubt_unbounded_writes(row, emitter, &call);
    return use;
}

static void leave_own_block(const Library *library, const Statement *call, Emitter *emitter) {
    bool is_text = strcmp(call->callee, "\\text") == 0;
    if (call->target == NONE || call->operands.count == 0 || (!is_text && strcmp(call->callee, "\\block") != 0))
        return;
    Operand block = operand_of(call->target);
    Operand size = is_text ? constant_operand(call->operands.count) : call->operands.at[0];
    emit_fact(emitter, block);
    if (size.variable != OPERAND_ABSENT)
        emit_new_block(emitter, block, size);
    if (is_text || call->operands.count > 1)
        emit_known(emitter, length_view(library), block,
                   is_text ? constant_operand(size.constant - 1) : call->operands.at[1]);
}

void library_leave_memory(const Library *library, const MemoryUse *use, Emitter *emitter) {
    const Statement *call = &use->call;
    if (call->callee)
        leave_own_block(library, call, emitter);
    for (int i = 0; i < use->sizes.count; i++) {
        const MemoryClause *clause = &use->row->memory.at[i];
        if (clause->kind == MEMORY_ALLOCATES && call->target != NONE)
            emit_new_block(emitter, operand_of(call->target), use->sizes.at[i]);
        if (clause->kind == MEMORY_LEAVES && call->operands.at[clause->position].variable >= 0)
            emit_known(emitter, length_view(library), call->operands.at[clause->position], use->sizes.at[i]);
    }
}
