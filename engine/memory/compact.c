/* After promotion, most address arithmetic is read by nothing, and no statement mentions a view. Every later step pays
 * for each statement and variable, so they go. The rest are numbered as they are first mentioned. */
#include "engine/memory/private.h"

/* Signed arithmetic stays for its obligation not to overflow, and a read of memory shows that a check may read it too.
 */
static bool is_pure(const Function *function, const Statement *statement) {
    Op op = statement->op;
    if (op == OP_ANY)
        return function->variables.at[statement->target].kind == VARIABLE_TEMPORARY;
    if (op != OP_COPY && op != OP_ADD && op != OP_SUB && op != OP_MUL)
        return false;
    const Variable *target = &function->variables.at[statement->target];
    EACH(operand, statement->operands) {
        if (operand->variable >= 0 && variable_in_memory(&function->variables.at[operand->variable]))
            return false;
    }
    return target->kind == VARIABLE_TEMPORARY && (op == OP_COPY || !target->type.is_signed);
}

static void count_read(int *reads, Operand operand, int change) {
    if (operand.variable >= 0)
        reads[operand.variable] += change;
}

static void drop_unread(Function *function) {
    int *reads = NEW(int, function->variables.count);
    /* To assign a base forgets what lies under it. */
    EACH(variable, function->variables)
        count_read(reads, operand_of(variable->base), 1);
    EACH(block, function->blocks) {
        count_read(reads, block->operand, 1);
        EACH(statement, block->code) {
            EACH(operand, statement->operands)
                count_read(reads, *operand, 1);
        }
    }
    for (int b = function->blocks.count - 1; b >= 0; b--) {
        StatementList *code = &function->blocks.at[b].code;
        int first = code->count;
        for (int s = code->count - 1; s >= 0; s--) {
            if (!is_pure(function, &code->at[s]) || reads[code->at[s].target] > 0) {
                code->at[--first] = code->at[s];
                continue;
            }
            EACH(operand, code->at[s].operands)
                count_read(reads, *operand, -1);
        }
        *code = (StatementList){code->at + first, code->count - first, code->count - first};
    }
}

typedef struct {
    const Variable *before;
    Function *function;
    int *numbers; /* plus one; 0 for a variable that has none yet */
} Renumbering;

static int renumbered(Renumbering *renumbering, int variable) {
    if (variable < 0)
        return variable;
    if (renumbering->numbers[variable] == 0) {
        Variable moved = renumbering->before[variable];
        moved.base = renumbered(renumbering, moved.base);
        moved.into = NONE;
        renumbering->numbers[variable] = 1 + function_add_variable(renumbering->function, moved);
    }
    return renumbering->numbers[variable] - 1;
}

static void renumber_block(Renumbering *renumbering, Block *block) {
    EACH(statement, block->code) {
        statement->target = renumbered(renumbering, statement->target);
        UNSHARE(statement->operands);
        EACH(operand, statement->operands)
            operand->variable = renumbered(renumbering, operand->variable);
    }
    block->operand.variable = renumbered(renumbering, block->operand.variable);
}

void function_compact(Function *function) {
    drop_unread(function);
    int count = function->variables.count;
    Renumbering renumbering = {function->variables.at, function, NEW(int, count)};
    function->variables = (__typeof__(function->variables)){0};
    for (int v = 0; v < count; v++) {
        if (renumbering.before[v].kind == VARIABLE_PARAMETER)
            renumbered(&renumbering, v);
    }
    function->statement_count = 0;
    EACH(block, function->blocks) {
        renumber_block(&renumbering, block);
        function->statement_count += block->code.count;
    }
    /* What only an inlined callee reads is not mentioned yet. */
    for (int v = 0; v < count; v++) {
        if (renumbering.before[v].kind == VARIABLE_MEMORY && renumbering.before[v].base != NONE)
            renumbered(&renumbering, v);
    }
    EACH(group, function->groups) {
        EACH(member, group->variables)
            *member = renumbered(&renumbering, *member);
        group->spared_base = group->spared_base == NONE ? NONE : renumbering.numbers[group->spared_base] - 1;
    }
    EACH(variable, function->variables)
        variable->address = variable->address == NONE ? NONE : renumbering.numbers[variable->address] - 1;
}
