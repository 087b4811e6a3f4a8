/* Constant-time code must stay so: a check may branch on a value computed from array elements only if the program
 * branches on it too, or uses it as an address. */
#include "engine/flow/flow.h"

static bool add_new(Bits bits, int variable) {
    if (variable < 0 || bits_has(bits, variable))
        return false;
    bits_add(bits, variable);
    return true;
}

static bool spread(const Function *function, const Statement *statement, Bits from_element, Bits revealed) {
    bool changed = false;
    bool is_access = statement->op == OP_LOAD || statement->op == OP_STORE;
    bool carries_element = statement->op == OP_LOAD || (statement->op == OP_ANY && statement->origin == ORIGIN_ELEMENT);
    bool feeds_revealed = statement->target != NONE && statement->op <= OP_SELECT &&
                          function->variables.at[statement->target].kind == VARIABLE_TEMPORARY &&
                          bits_has(revealed, statement->target);
    for (int i = 0; i < statement->operands.count; i++) {
        int operand = statement->operands.at[i].variable;
        carries_element |= operand >= 0 && bits_has(from_element, operand);
        if (feeds_revealed || (is_access && i > 0))
            changed |= add_new(revealed, operand);
    }
    if (carries_element)
        changed |= add_new(from_element, statement->target);
    return changed;
}

Bits flow_find_secrets(const Function *function) {
    int size = function->variables.count;
    Bits from_element = bits_new(size);
    Bits revealed = bits_new(size);
    EACH(variable, function->variables)
        add_new(revealed, variable->base);
    for (bool changed = true; changed;) {
        changed = false;
        EACH(block, function->blocks) {
            if (block->end == END_BRANCH || block->end == END_SWITCH)
                changed |= add_new(revealed, block->operand.variable);
            EACH(statement, block->code)
                changed |= spread(function, statement, from_element, revealed);
        }
    }
    for (int word = 0; word < bits_words(size); word++)
        from_element[word] &= ~revealed[word];
    return from_element;
}
