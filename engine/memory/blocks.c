/* What `malloc` or `alloca` returns overlaps nothing that was there before, and no callee can write it until it is told
 * where. So each pointer is traced to the one allocation that all its values come from, if there is one. */
#include "engine/memory/private.h"

#include <string.h>

enum { NO_VALUE_YET = -1, ANY_BLOCK = 0 };

static bool is_pointer(const Memory *memory, int variable) {
    return variable >= 0 && memory_variable(memory, variable)->type.is_pointer;
}

/* Whether the statement's result points into the object of this operand. */
static bool passes_on(const Memory *memory, const Statement *statement, int operand) {
    Op op = statement->op;
    if (op == OP_STORE || op == OP_LOAD || !is_pointer(memory, statement->target))
        return false;
    if (op == OP_SELECT || op == OP_MIN || op == OP_MAX)
        return op != OP_SELECT || operand > 0;
    return operand == 0 && (op == OP_COPY || op == OP_ADD || statement->points_back);
}

static int joined(int first, int second) {
    if (first == NO_VALUE_YET || second == NO_VALUE_YET)
        return first == NO_VALUE_YET ? second : first;
    return first == second ? first : ANY_BLOCK;
}

/* A statement that makes a block is numbered by the count of those up to it. */
static int block_given_by(const Memory *memory, const Statement *statement, int number) {
    if (statement->is_fresh)
        return number;
    int block = NO_VALUE_YET;
    bool is_derived = statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT;
    for (int i = 0; i < statement->operands.count; i++) {
        Operand source = statement->operands.at[i];
        if (!passes_on(memory, statement, i))
            continue;
        is_derived = true;
        if (source.variable != OPERAND_CONSTANT || source.constant != 0)
            block =
                joined(block, is_pointer(memory, source.variable) ? memory->usage[source.variable].block : ANY_BLOCK);
    }
    return is_derived ? block : ANY_BLOCK;
}

/* `strtol(s, &end, 10)` stores a pointer into its first argument. */
static bool may_keep(const Memory *memory, const Statement *call, int operand) {
    bool is_effect = call->callee && call->target == NONE && call->returns && !call->barrier && !call->assigns;
    if (call->has_body || call->barrier || !call->callee)
        return true;
    if (is_effect)
        return false;
    for (int i = 0; call->assigns && i < call->assigns->count; i++) {
        if (call->assigns->at[i].position != NONE && call->assigns->at[i].position != operand)
            return true;
    }
    return !call->is_foreign || (is_pointer(memory, call->target) && !call->points_back);
}

static bool gives_away(const Memory *memory, const Statement *statement, int operand) {
    int block = memory->usage[statement->operands.at[operand].variable].block;
    if (passes_on(memory, statement, operand) && memory->usage[statement->target].block != block)
        return true;
    if (statement->op == OP_CALL)
        return may_keep(memory, statement, operand);
    if (statement->op == OP_STORE || statement->op == OP_LOAD || statement->op == OP_FORGET)
        return statement->op == OP_STORE && operand == 0;
    bool is_test = (statement->op >= OP_EQ && statement->op <= OP_GE) || statement->op == OP_SUB;
    return statement->target != NONE && !passes_on(memory, statement, operand) && !is_test && !statement->silent;
}

/* An asm, a volatile store and a store of a type that has no view do not show the values that they take. */
static bool may_hide_pointer(const Memory *memory, const Statement *statement) {
    if (statement->op != OP_CALL || !statement->callee)
        return statement->op == OP_CALL;
    if (strcmp(statement->callee, "\\clobber") != 0)
        return false;
    Operand size = statement->operands.at[statement->operands.count - 1];
    return size.variable != OPERAND_CONSTANT || 8 * size.constant >= memory->function->unit->language.pointer_bits;
}

static void find_given_away(Memory *memory, int count) {
    memory->is_given_away = NEW(bool, count + 1);
    bool hides_pointers = false;
    EACH(block, memory->function->blocks) {
        EACH(statement, block->code) {
            hides_pointers |= may_hide_pointer(memory, statement);
            for (int i = 0; i < statement->operands.count; i++) {
                int pointer = statement->operands.at[i].variable;
                if (is_pointer(memory, pointer) && gives_away(memory, statement, i))
                    memory->is_given_away[memory->usage[pointer].block] = true;
            }
        }
    }
    for (int number = 0; hides_pointers && number <= count; number++)
        memory->is_given_away[number] = true;
}

void memory_find_blocks(Memory *memory) {
    for (int v = 0; v < memory->own_variables; v++) {
        VariableKind kind = memory_variable(memory, v)->kind;
        memory->usage[v].block = kind == VARIABLE_LOCAL || kind == VARIABLE_TEMPORARY ? NO_VALUE_YET : ANY_BLOCK;
    }
    int count = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        count = 0;
        EACH(block, memory->function->blocks) {
            EACH(statement, block->code) {
                count += statement->is_fresh;
                if (statement->op == OP_STORE || !is_pointer(memory, statement->target))
                    continue;
                int *own = &memory->usage[statement->target].block;
                int next = joined(*own, block_given_by(memory, statement, count));
                has_changed |= next != *own;
                *own = next;
            }
        }
    }
    for (int v = 0; v < memory->own_variables; v++)
        memory->usage[v].block = memory->usage[v].block == NO_VALUE_YET ? ANY_BLOCK : memory->usage[v].block;
    find_given_away(memory, count);
}
