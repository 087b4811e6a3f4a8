/* Makes the statements that promotion adds. */
#include "engine/memory/pointers/promotion.h"

/* In 64 bits it counts elements or bytes of one object, which cannot overflow. A narrower type wraps. */
Operand append_operation(Function *function, StatementList *code, Site site, Op op, int bits, Operand x, Operand y) {
    Variable result = variable_new(VARIABLE_TEMPORARY, (Type){bits, .is_signed = true});
    result.no_overflow = bits == 64;
    Statement statement = synthetic_statement(op, function_add_variable(function, result), site);
    statement.silent = true;
    PUSH(statement.operands, x);
    if (y.variable != OPERAND_ABSENT)
        PUSH(statement.operands, y);
    PUSH(*code, statement);
    return operand_of(statement.target);
}
