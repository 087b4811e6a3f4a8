/* The value of one term, given the values of its parts. */
#include "engine/term/term.h"

static bool apply_operation(Op op, Wide x, Wide y, Wide *value) {
    bool is_division = op == OP_DIV || op == OP_REM;
    bool is_shift = op == OP_SHL || op == OP_SHR;
    /* Outside their domain these have no meaning, and no path depends on them: any value within bounds will do. */
    if ((is_division && y == 0) || (is_shift && (y < 0 || y > 63))) {
        *value = is_shift ? x : 0;
        return true;
    }
    if (op == OP_SHL)
        return wide_multiply(x, wide_power_of_two((int)y), value);
    if (is_division)
        *value = op == OP_DIV ? x / y : x % y;
    else if (op == OP_SHR)
        *value = x >> y;
    else if (op == OP_AND)
        *value = x & y;
    else
        *value = op == OP_OR ? x | y : x ^ y;
    return true;
}

static bool apply_sum(Term x, const Wide *parts, Wide *value) {
    *value = x->constant;
    for (int i = 0; i < x->count; i++) {
        Wide scaled = parts[i];
        if (x->coefficients[i] == -1)
            scaled = -scaled;
        else if (x->coefficients[i] != 1 && !wide_multiply(scaled, x->coefficients[i], &scaled))
            return false;
        if (!wide_add(*value, scaled, value))
            return false;
    }
    return true;
}

bool term_apply(Term x, const Wide *parts, Wide *value) {
    switch (x->kind) {
    case TERM_SUM:
        return apply_sum(x, parts, value);
    case TERM_PRODUCT:
        *value = 1;
        for (int i = 0; i < x->count; i++) {
            if (!wide_multiply(*value, parts[i], value))
                return false;
        }
        return true;
    case TERM_DIV:
        *value = wide_floor_divide(parts[0], x->constant);
        return true;
    case TERM_MOD:
        *value = wide_modulo(parts[0], x->constant);
        return true;
    case TERM_OPERATION:
        return apply_operation((Op)x->constant, parts[0], parts[1], value);
    case TERM_ITE:
        *value = parts[0] ? parts[1] : parts[2];
        return true;
    case TERM_TRUE:
    case TERM_FALSE:
        *value = x->kind == TERM_TRUE;
        return true;
    case TERM_LE:
        *value = parts[0] <= 0;
        return true;
    case TERM_EQ:
    case TERM_NOT:
        *value = parts[0] == 0;
        return true;
    case TERM_AND:
    case TERM_OR:
        *value = x->kind == TERM_AND;
        for (int i = 0; i < x->count && *value == (x->kind == TERM_AND); i++)
            *value = parts[i];
        return true;
    default:
        return false;
    }
}
