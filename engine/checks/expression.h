/* What a compiled check computes: the expressions of docs/ir.md's plan. They use wrapping arithmetic of a stated type,
 * so a check has no undefined behaviour of its own. */
#ifndef HOLDFAST_ENGINE_CHECKS_EXPRESSION_H
#define HOLDFAST_ENGINE_CHECKS_EXPRESSION_H

#include "common/ir.h"
#include "engine/codec.h"

// clang-format off
typedef enum {
    EXPRESSION_FALSE, EXPRESSION_AND, EXPRESSION_OR, EXPRESSION_SWEEP,
    EXPRESSION_EQ, EXPRESSION_NE, EXPRESSION_LT, EXPRESSION_LE,
    EXPRESSION_VARIABLE, EXPRESSION_CONSTANT, EXPRESSION_RESULT, EXPRESSION_PAST, EXPRESSION_ELEMENT,
    EXPRESSION_ADD, EXPRESSION_SUB, EXPRESSION_MUL, EXPRESSION_DIV, EXPRESSION_REM, EXPRESSION_WRAP, EXPRESSION_ENTRY,
    EXPRESSION_OP_COUNT
} ExpressionOp;
// clang-format on

typedef struct Expression {
    ExpressionOp op;
    Type type;     /* of a comparison or a wrap */
    int variable;  /* or the array of an element */
    Wide constant; /* or a divisor */
    LIST(struct Expression *) parts;
} Expression;

/* What a failed check prints. The name has {N} for that of variable N. */
typedef struct {
    const char *name;
    Type type;
    Expression *expression;
} PrintedValue;

typedef LIST(PrintedValue) PrintedValueList;

/* Either part may be NULL. */
Expression *expression_new(ExpressionOp op, Expression *first, Expression *second);
Expression *expression_typed(ExpressionOp op, Type type, Expression *first, Expression *second);
Expression *expression_variable(int variable);
Expression *expression_constant(Wide value);

/* With the numbers by which the front end knows the variables. */
json_object *expression_json(const Function *function, const Expression *expression);
void expression_code(Codec *codec, const Function *function, Expression **expression);
void type_code(Codec *codec, Type *type);

#endif
