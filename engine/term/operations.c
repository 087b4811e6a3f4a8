/* Truncating division, bit operations and arrays. Each becomes plain arithmetic where it can; the rest stay as
 * operations of which the solver learns bounds and a few facts. */
#include "engine/term/term.h"

/* How many stores and merges a read of an array looks through before it gives up. */
enum { SELECT_BUDGET = 64 };

static Term make_operation(Op op, Term x, Term y, Wide low, Wide high) {
    Term parts[] = {x, y};
    return term_intern((struct TermNode){
        .kind = TERM_OPERATION, .count = 2, .parts = parts, .constant = op, .low = low, .high = high});
}

static Wide magnitude(Term x) {
    return wide_max(wide_abs(x->low), wide_abs(x->high));
}

static Term is_natural(Term x) {
    return term_le(term_constant(0), x);
}

Term term_quotient(Term x, Term y) {
    if (!term_is_constant(y) || y->constant == 0) {
        bool natural = x->low >= 0 && y->low >= 0;
        return make_operation(OP_DIV, x, y, natural ? 0 : -magnitude(x), magnitude(x));
    }
    Wide divisor = wide_abs(y->constant);
    Term of_negative = term_scale(term_div(term_scale(x, -1), divisor), -1);
    Term quotient = term_ite(is_natural(x), term_div(x, divisor), of_negative);
    return term_scale(quotient, y->constant < 0 ? -1 : 1);
}

Term term_remainder(Term x, Term y) {
    if (!term_is_constant(y) || y->constant == 0) {
        Wide most = wide_min(magnitude(x), magnitude(y));
        return make_operation(OP_REM, x, y, x->low >= 0 ? 0 : -most, most);
    }
    Wide divisor = wide_abs(y->constant);
    Term of_negative = term_scale(term_mod(term_scale(x, -1), divisor), -1);
    return term_ite(is_natural(x), term_mod(x, divisor), of_negative);
}

/* x & mask for a mask that is one run of ones, which may extend for ever; otherwise NULL. */
static Term masked(Term x, Wide mask) {
    if (mask == 0)
        return term_constant(0);
    Wide lowest_bit = mask & -mask;
    Wide above = mask + lowest_bit;
    if (above != 0 && wide_log2(above) < 0)
        return NULL;
    return term_scale(term_div(above == 0 ? x : term_mod(x, above), lowest_bit), lowest_bit);
}

static Term logical(Op op, Term x, Term y) {
    Term left = term_nonzero(x);
    Term right = term_nonzero(y);
    if (op == OP_XOR)
        return term_indicator(term_or(term_and(left, term_not(right)), term_and(term_not(left), right)));
    return term_indicator(op == OP_AND ? term_and(left, right) : term_or(left, right));
}

Term term_bitwise(Op op, Term x, Term y) {
    if (term_is_constant(x) && term_is_constant(y)) {
        Wide both = x->constant & y->constant;
        return term_constant(op == OP_AND ? both : x->constant + y->constant - (op == OP_OR ? 1 : 2) * both);
    }
    if (x->low >= 0 && x->high <= 1 && y->low >= 0 && y->high <= 1)
        return logical(op, x, y);
    if (term_is_constant(x) || (!term_is_constant(y) && x->id > y->id))
        return term_bitwise(op, y, x);
    Term both = term_is_constant(y) ? masked(x, y->constant) : NULL;
    if (both && op == OP_AND)
        return both;
    Wide limit = 1;
    while (limit < WIDE_INFINITY && (limit <= magnitude(x) || limit <= magnitude(y)))
        limit *= 2;
    Wide high = limit < WIDE_INFINITY ? limit - 1 : limit;
    if (op == OP_AND && (x->low >= 0 || y->low >= 0))
        return make_operation(op, x, y, 0, wide_min(x->low >= 0 ? x->high : high, y->low >= 0 ? y->high : high));
    return make_operation(op, x, y, x->low >= 0 && y->low >= 0 ? 0 : -limit, high);
}

/* The caller keeps the result only for counts from 0 to 63. */
Term term_shift(Op op, Term x, Term count) {
    if (term_is_constant(count) && count->constant >= 0 && count->constant < 64) {
        Wide power = wide_power_of_two((int)count->constant);
        return op == OP_SHL ? term_scale(x, power) : term_div(x, power);
    }
    if (op == OP_SHR)
        return make_operation(op, x, count, wide_min(x->low, 0), wide_max(x->high, 0));
    return make_operation(op, x, count, x->low >= 0 ? x->low : -WIDE_INFINITY, WIDE_INFINITY);
}

Term term_operation(Op op, Term x, Term y) {
    if (op == OP_DIV || op == OP_REM)
        return op == OP_DIV ? term_quotient(x, y) : term_remainder(x, y);
    return op == OP_SHL || op == OP_SHR ? term_shift(op, x, y) : term_bitwise(op, x, y);
}

static Term between_zero_and(Term result, Term x) {
    Term above = term_implies(is_natural(x), term_and(is_natural(result), term_le(result, x)));
    Term zero = term_constant(0);
    return term_and(above, term_implies(term_le(x, zero), term_and(term_le(result, zero), term_le(x, result))));
}

static Term remainder_facts(Term remainder, Term x, Term y) {
    Term size = term_ite(is_natural(y), y, term_scale(y, -1));
    Term is_smaller = term_and(term_lt(remainder, size), term_lt(term_scale(size, -1), remainder));
    Term is_whole = term_implies(term_and(is_natural(x), term_lt(x, size)), term_eq(remainder, x));
    return term_and(term_and(is_smaller, is_whole), between_zero_and(remainder, x));
}

static Term division_facts(Term operation, bool nonlinear) {
    Term x = operation->parts[0];
    Term y = operation->parts[1];
    Term facts = operation->constant == OP_REM
                     ? remainder_facts(operation, x, y)
                     : term_implies(term_lt(term_constant(0), y), between_zero_and(operation, x));
    if (nonlinear) {
        Term whole = term_add(term_multiply(term_quotient(x, y), y), term_remainder(x, y));
        Term fits_once = term_and(term_and(term_lt(term_constant(0), y), term_le(y, x)), term_lt(x, term_scale(y, 2)));
        facts = term_and(facts, term_eq(x, whole));
        facts = term_and(facts, term_implies(fits_once, term_eq(term_remainder(x, y), term_subtract(x, y))));
    }
    return term_implies(term_nonzero(y), facts);
}

static Term bitwise_fact(Term result, Term operand, Term other) {
    Term both_natural = term_and(is_natural(operand), is_natural(other));
    if (result->constant == OP_AND)
        return term_implies(is_natural(operand), term_and(is_natural(result), term_le(result, operand)));
    Term least = result->constant == OP_OR ? operand : term_constant(0);
    return term_implies(both_natural, term_and(term_le(least, result), term_le(result, term_add(operand, other))));
}

Term term_operation_facts(Term operation, bool nonlinear) {
    Term x = operation->parts[0];
    Term y = operation->parts[1];
    switch ((Op)operation->constant) {
    case OP_DIV:
    case OP_REM:
        return division_facts(operation, nonlinear);
    case OP_SHR:
        return between_zero_and(operation, x);
    case OP_SHL:
        return term_implies(is_natural(x), term_le(x, operation));
    default:
        return term_and(bitwise_fact(operation, x, y), bitwise_fact(operation, y, x));
    }
}

/* `p[i]` and `p[i + 1]` lie apart whether or not their offsets wrap. That shows once the wraps cancel out. */
static Term same_index(Term x, Term y) {
    Term difference = term_subtract(x, y);
    for (int i = 0; i < sum_count(difference); i++) {
        Term part = sum_part(difference, i);
        Term rest = part->kind == TERM_MOD ? term_mod(difference, part->constant) : NULL;
        if (rest && rest->low > 0)
            return term_truth(false);
    }
    return term_eq(x, y);
}

static Term select_within(Term array, int rank, const Term *indexes, int *budget) {
    if (!array->is_array)
        return array; /* a number stands for an array filled with it */
    if (array->kind == TERM_SYMBOL) {
        Term parts[] = {array, indexes[0], indexes[rank - 1]};
        return term_intern((struct TermNode){
            .kind = TERM_SELECT, .count = 1 + rank, .parts = parts, .low = array->low, .high = array->high});
    }
    if (--*budget < 0)
        return term_fresh_number(array->low, array->high);
    if (array->kind == TERM_ITE) {
        Term then = select_within(array->parts[1], rank, indexes, budget);
        return term_ite(array->parts[0], then, select_within(array->parts[2], rank, indexes, budget));
    }
    Term same = term_and(same_index(indexes[0], array->parts[2]), term_eq(indexes[rank - 1], array->parts[1 + rank]));
    if (same->kind == TERM_TRUE)
        return array->parts[1];
    return term_ite(same, array->parts[1], select_within(array->parts[0], rank, indexes, budget));
}

Term term_select_recent(Term array, int rank, const Term *indexes, int stores) {
    return select_within(array, rank, indexes, &stores);
}

Term term_select(Term array, int rank, const Term *indexes) {
    return term_select_recent(array, rank, indexes, SELECT_BUDGET);
}

Term term_store(Term array, Term value, int rank, const Term *indexes) {
    Term parts[] = {array, value, indexes[0], indexes[rank - 1]};
    return term_intern((struct TermNode){.kind = TERM_STORE,
                                         .count = 2 + rank,
                                         .parts = parts,
                                         .is_array = true,
                                         .low = wide_min(array->low, value->low),
                                         .high = wide_max(array->high, value->high)});
}
