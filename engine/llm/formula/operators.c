/* The typing rules of the operators, which C and Java mostly share: promotion to int, a common type for both operands,
 * and in C, pointers that move in steps of what they point to. */
#include "engine/llm/formula/formula.h"

#include <string.h>

const Type TYPE_INT = {32, true, false};

static const struct {
    const char *mark;
    Op op;
} OPERATORS[] = {{"+", OP_ADD}, {"-", OP_SUB}, {"*", OP_MUL},  {"/", OP_DIV},  {"%", OP_REM},   {"&", OP_AND},
                 {"|", OP_OR},  {"^", OP_XOR}, {"<<", OP_SHL}, {">>", OP_SHR}, {">>>", OP_SHR}, {"==", OP_EQ},
                 {"!=", OP_NE}, {"<", OP_LT},  {"<=", OP_LE},  {">", OP_GT},   {">=", OP_GE}};

Formula *formula_constant(Wide value, Type type) {
    Formula *constant = NEW(Formula, 1);
    *constant = (Formula){.kind = FORMULA_CONSTANT, .type = type, .constant = type_wrap(type, value)};
    return constant;
}

Formula *formula_operation(Op op, Type type, const Formula *first, const Formula *second) {
    Formula *operation = NEW(Formula, 1);
    *operation = (Formula){.kind = FORMULA_OPERATION, .op = op, .type = type};
    PUSH(operation->parts, first);
    if (second)
        PUSH(operation->parts, second);
    return operation;
}

const Formula *formula_converted(const Formula *formula, Type type) {
    if (strcmp(formula_type_name(formula->type), formula_type_name(type)) == 0)
        return formula;
    if (formula->kind == FORMULA_CONSTANT)
        return formula_constant(formula->constant, type);
    return formula_operation(OP_COPY, type, formula, NULL);
}

const Formula *formula_promoted(const Formula *formula) {
    return formula->type.bits < TYPE_INT.bits ? formula_converted(formula, TYPE_INT) : formula;
}

static bool is_null_constant(const Formula *formula) {
    return formula->kind == FORMULA_CONSTANT && formula->constant == 0;
}

static bool point_to_unlike_types(const Formula *left, const Formula *right) {
    return left->pointee && right->pointee && strcmp(left->pointee, right->pointee) != 0;
}

/* Converts both to their common type. */
static bool balance(const Formula **left, const Formula **right) {
    Type x = formula_promoted(*left)->type;
    Type y = formula_promoted(*right)->type;
    if (point_to_unlike_types(*left, *right))
        return false;
    if (x.is_pointer != y.is_pointer && !is_null_constant(x.is_pointer ? *right : *left))
        return false;
    Type common = x.bits > y.bits || (x.bits == y.bits && !x.is_signed) ? x : y;
    if (x.is_pointer || y.is_pointer)
        common = x.is_pointer ? x : y;
    *left = formula_converted(*left, common);
    *right = formula_converted(*right, common);
    return true;
}

const Formula *formula_choice(const Formula *condition, const Formula *then, const Formula *otherwise) {
    if (!balance(&then, &otherwise))
        return NULL;
    Formula *choice = formula_operation(OP_SELECT, then->type, condition, then);
    PUSH(choice->parts, otherwise);
    choice->stride = then->stride == otherwise->stride ? then->stride : 0;
    choice->pointee = then->pointee;
    return choice;
}

static Formula *exact(Op op, Type type, const Formula *left, const Formula *right) {
    Formula *operation = formula_operation(op, type, left, right);
    operation->is_exact = true;
    return operation;
}

static const Formula *move_pointer(Op op, const Formula *left, const Formula *right) {
    if (op == OP_ADD && !left->type.is_pointer)
        return move_pointer(op, right, left);
    if ((op != OP_ADD && op != OP_SUB) || !left->type.is_pointer || left->stride <= 0)
        return NULL;
    Type distance = {left->type.bits, true, false};
    const Formula *stride = formula_constant(left->stride, distance);
    if (right->type.is_pointer) {
        bool subtracts_alike = op == OP_SUB && right->stride == left->stride && !point_to_unlike_types(left, right);
        return subtracts_alike ? exact(OP_DIV, distance, exact(OP_SUB, distance, left, right), stride) : NULL;
    }
    Formula *moved = exact(op, left->type, left, exact(OP_MUL, distance, formula_promoted(right), stride));
    moved->stride = left->stride;
    moved->pointee = left->pointee;
    return moved;
}

static const Formula *compare(Op op, const Formula *left, const Formula *right) {
    bool has_pointer = left->type.is_pointer || right->type.is_pointer;
    bool has_null = has_pointer && (is_null_constant(left) || is_null_constant(right));
    if ((has_null && op != OP_EQ && op != OP_NE) || !balance(&left, &right))
        return NULL;
    return formula_operation(op, TYPE_INT, left, right);
}

/* GCC, like Java, lets a left shift wrap. Java also takes the count modulo the width. */
static const Formula *shift(const Glossary *glossary, const char *mark, Op op, const Formula *left,
                            const Formula *count) {
    Type type = left->type;
    if (glossary->language->masked_shifts)
        count = formula_operation(OP_AND, count->type, count, formula_constant(type.bits - 1, count->type));
    if (strcmp(mark, ">>>") != 0)
        return formula_operation(op, type, left, count);
    Type without_sign = {type.bits, false, false};
    const Formula *shifted = formula_operation(op, without_sign, formula_converted(left, without_sign), count);
    return glossary->language->masked_shifts ? formula_converted(shifted, type) : NULL;
}

static const Formula *as_truth(const Formula *formula) {
    const Formula *promoted = formula_promoted(formula);
    return formula_operation(OP_NE, TYPE_INT, promoted, formula_constant(0, promoted->type));
}

const Formula *formula_binary(const Glossary *glossary, const char *mark, const Formula *left, const Formula *right) {
    if (strcmp(mark, "&&") == 0)
        return formula_choice(left, as_truth(right), formula_constant(0, TYPE_INT));
    if (strcmp(mark, "||") == 0)
        return formula_choice(left, formula_constant(1, TYPE_INT), as_truth(right));
    if (strcmp(mark, "==>") == 0)
        return NULL;
    Op op = OP_COPY;
    for (size_t i = 0; i < sizeof OPERATORS / sizeof OPERATORS[0]; i++)
        op = strcmp(OPERATORS[i].mark, mark) == 0 ? OPERATORS[i].op : op;
    if (op >= OP_EQ)
        return compare(op, left, right);
    if (left->type.is_pointer || right->type.is_pointer)
        return glossary->language->pointer_arithmetic ? move_pointer(op, left, right) : NULL;
    if (op == OP_SHL || op == OP_SHR)
        return shift(glossary, mark, op, formula_promoted(left), formula_promoted(right));
    balance(&left, &right);
    Formula *operation = formula_operation(op, left->type, left, right);
    operation->is_exact = op <= OP_REM && left->type.is_signed && !glossary->language->signed_wraps;
    return operation;
}
