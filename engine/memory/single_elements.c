/* Learners relate scalars, and would pass over a total that is kept in `int sum[1]`. Such an array becomes the scalar
 * `sum[0]`. */
#include "engine/memory/memory.h"

static bool is_access(const Statement *statement, int array) {
    return (statement->op == OP_LOAD || statement->op == OP_STORE) && accessed_array(statement) == array;
}

/* An array that is handed to an inlined callee is copied as a whole, and must stay an array. */
static bool allows_scalar(const Statement *statement, int array) {
    const Operand *operands = statement->operands.at;
    if (is_access(statement, array))
        return operands[1].variable == OPERAND_CONSTANT && operands[1].constant == 0;
    return statement->op != OP_COPY || (statement->target != array && operands[0].variable != array);
}

static bool is_single_element(const Function *function, int number) {
    const Variable *array = &function->variables.at[number];
    if (array->kind != VARIABLE_ARRAY || !array->automatic || !array->name || !array->layout ||
        array->layout->count != 1)
        return false;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (!allows_scalar(statement, number))
                return false;
        }
    }
    return true;
}

static void make_scalar(Function *function, int number) {
    UNSHARE(function->variables);
    UNSHARE(function->blocks);
    Variable *variable = &function->variables.at[number];
    variable->kind = VARIABLE_MEMORY;
    variable->name = arena_format("%s[0]%s", variable->name, variable->layout->fields);
    variable->hidden = true;
    EACH(block, function->blocks) {
        UNSHARE(block->code);
        EACH(statement, block->code) {
            if (!is_access(statement, number))
                continue;
            statement->op = OP_COPY;
            statement->operands.count = 1;
        }
    }
}

void memory_promote_single_elements(Function *function) {
    for (int v = 0; v < function->variables.count; v++) {
        if (is_single_element(function, v))
            make_scalar(function, v);
    }
}
