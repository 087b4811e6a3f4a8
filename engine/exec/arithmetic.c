/* What an operation does to concrete numbers, and when that is undefined. It shares no arithmetic with the terms, so
 * the runs check those too. */
#include "engine/exec/machine.h"

/* Right modulo 2^128, which is enough for wrapping, and exact for any signed type. */
static Wide multiply(Wide x, Wide y) {
    return (Wide)((UnsignedWide)x * (UnsignedWide)y);
}

static Wide exact_result(Op op, Wide x, Wide y) {
    // clang-format off
    switch (op) {
    case OP_NEG: return -x;
    case OP_ABS: return wide_abs(x);
    case OP_NOT: return ~x;
    case OP_ADD: return x + y;
    case OP_SUB: return x - y;
    case OP_MUL: return multiply(x, y);
    case OP_DIV: return x / y;
    case OP_REM: return x % y;
    case OP_MIN: return wide_min(x, y);
    case OP_MAX: return wide_max(x, y);
    case OP_AND: return x & y;
    case OP_OR: return x | y;
    case OP_XOR: return x ^ y;
    case OP_SHL: return multiply(x, wide_power_of_two((int)y));
    case OP_SHR: return x >> y;
    case OP_EQ: return x == y;
    case OP_NE: return x != y;
    case OP_LT: return x < y;
    case OP_LE: return x <= y;
    case OP_GT: return x > y;
    case OP_GE: return x >= y;
    default: return x;
    }
    // clang-format on
}

static bool has_no_result(const Variable *target, Op op, Wide x, Wide y) {
    if (op == OP_SHL || op == OP_SHR)
        return y < 0 || y >= target->type.bits;
    if (op == OP_REM && target->no_overflow && y == -1 && x == type_min(target->type))
        return true;
    return (op == OP_DIV || op == OP_REM) && y == 0;
}

Calculation calculate(Op op, const Variable *target, Wide x, Wide y) {
    if (has_no_result(target, op, x, y))
        return (Calculation){.is_undefined = true};
    Wide exact = exact_result(op, x, y);
    Calculation result = {.number = type_wrap(target->type, exact)};
    bool may_overflow = op == OP_NEG || op == OP_ABS || (op >= OP_ADD && op <= OP_DIV);
    result.overflows = may_overflow && result.number != exact;
    result.is_undefined = result.overflows && target->no_overflow;
    return result;
}
