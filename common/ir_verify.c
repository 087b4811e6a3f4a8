/* The rules that the engine relies on without looking: every number names something that exists and is of the right
 * kind, and every statement has its operands. They hold for what a front end wrote, and after the engine rewrites it.
 */
#include "common/ir.h"

static const char MISSING[] = "no such variable, group or block";

/* It keeps the first broken rule. */
typedef struct {
    const Function *function;
    const char *problem;
} Verifier;

static bool require(Verifier *verifier, bool holds, const char *problem) {
    if (!holds && !verifier->problem)
        verifier->problem = problem;
    return holds;
}

static bool exists(Verifier *verifier, int number, int count) {
    return require(verifier, number >= 0 && number < count, MISSING);
}

static bool is_array(const Verifier *verifier, int number) {
    const Function *function = verifier->function;
    return number >= 0 && number < function->variables.count && function->variables.at[number].kind == VARIABLE_ARRAY;
}

static void verify_scalar(Verifier *verifier, int number) {
    exists(verifier, number, verifier->function->variables.count);
    require(verifier, !is_array(verifier, number), "an array used as a number");
}

/* Returns how many indexes it takes. */
static int verify_array(Verifier *verifier, int number) {
    exists(verifier, number, verifier->function->variables.count);
    bool is_valid = require(verifier, is_array(verifier, number), "not an array");
    return is_valid ? verifier->function->variables.at[number].rank : 0;
}

static void verify_operand(Verifier *verifier, Operand operand, bool may_be_absent) {
    if (operand.variable != OPERAND_CONSTANT && !(may_be_absent && operand.variable == OPERAND_ABSENT))
        verify_scalar(verifier, operand.variable);
}

static void verify_address(Verifier *verifier, int number) {
    if (exists(verifier, number, verifier->function->variables.count))
        require(verifier, verifier->function->variables.at[number].kind == VARIABLE_ADDRESS, "not an address");
}

static void verify_variable(Verifier *verifier, int number) {
    const Variable *variable = &verifier->function->variables.at[number];
    require(verifier, variable->rank >= 1 && variable->rank <= 2, "bad rank");
    /* A base comes first, so following bases always ends. */
    if (variable->base != NONE && exists(verifier, variable->base, number))
        verify_scalar(verifier, variable->base);
    if (variable->address != NONE)
        verify_scalar(verifier, variable->address);
    if (variable->view && variable->view->object != NONE)
        verify_address(verifier, variable->view->object);
    if (variable->into != NONE)
        verify_address(verifier, variable->into);
}

/* Returns how many operands it takes; NONE for any number. */
static int verify_target(Verifier *verifier, const Statement *statement) {
    Op op = statement->op;
    if (op == OP_STORE)
        return 1 + verify_array(verifier, statement->target);
    if (op == OP_ANY) {
        exists(verifier, statement->target, verifier->function->variables.count);
        return 0;
    }
    if (op <= OP_LOAD || statement->target != NONE)
        verify_scalar(verifier, statement->target);
    switch (op) {
    case OP_LOAD:
        return statement->operands.count > 0 ? 1 + verify_array(verifier, statement->operands.at[0].variable) : 2;
    case OP_FORGET:
        return statement->effect ? 2 : 0;
    case OP_CALL:
        return NONE;
    case OP_CHECK:
        return statement->operands.count == 2 ? 2 : 1;
    case OP_SELECT:
        return 3;
    default:
        return op < OP_ADD || op == OP_ASSUME ? 1 : 2;
    }
}

/* Only the engine copies a whole array: from its other name, or from the constant that every element has. */
static bool copies_array(const Verifier *verifier, const Statement *statement) {
    if (statement->op != OP_COPY || !statement->synthetic || statement->operands.count != 1)
        return false;
    int source = statement->operands.at[0].variable;
    return is_array(verifier, statement->target) && (source == OPERAND_CONSTANT || is_array(verifier, source));
}

static void verify_statement(Verifier *verifier, const Statement *statement) {
    if (copies_array(verifier, statement))
        return;
    int count = verify_target(verifier, statement);
    require(verifier, count == NONE || count == statement->operands.count, "wrong number of operands");
    for (int i = statement->op == OP_LOAD; i < statement->operands.count; i++)
        verify_operand(verifier, statement->operands.at[i], statement->op == OP_CALL || statement->op == OP_FORGET);
    if ((statement->op == OP_FORGET && !statement->effect) || statement->group != NONE)
        exists(verifier, statement->group, verifier->function->groups.count);
}

static void verify_block(Verifier *verifier, const Block *block) {
    EACH(statement, block->code)
        verify_statement(verifier, statement);
    verify_operand(verifier, block->operand, block->end != END_BRANCH && block->end != END_SWITCH);
    EACH(successor, block->successors) {
        exists(verifier, *successor, verifier->function->blocks.count);
        require(verifier, *successor != 0, "a jump to the entry block");
    }
}

const char *ir_verify(const Function *function) {
    Verifier verifier = {function, NULL};
    if (function->blocks.count == 0)
        return "no blocks";
    for (int v = 0; v < function->variables.count; v++) {
        verify_variable(&verifier, v);
        if (verifier.problem)
            return arena_format("%s, in variable %d", verifier.problem, v);
    }
    for (int g = 0; g < function->groups.count; g++) {
        EACH(member, function->groups.at[g].variables)
            exists(&verifier, *member, function->variables.count);
        if (verifier.problem)
            return arena_format("%s, in group %d", verifier.problem, g);
    }
    for (int b = 0; b < function->blocks.count; b++) {
        verify_block(&verifier, &function->blocks.at[b]);
        if (verifier.problem)
            return arena_format("%s, in block %d", verifier.problem, b);
    }
    /* Links are in the front end's numbers, which promotion does not keep. */
    for (int i = 0; !function->addressed && i < function->links.count; i++) {
        EACH(statement, function->links.at[i].code)
            verify_statement(&verifier, statement);
        if (verifier.problem)
            return arena_format("%s, in link %d", verifier.problem, i);
    }
    return NULL;
}
