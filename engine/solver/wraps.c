/* In Java every `i + 1` wraps, and a product of wraps says nothing to a solver that takes products for unknowns. But
 * where `i < n` and `n <= 1000` are among the hypotheses, it cannot wrap. Intervals are spread through the hypotheses
 * to see that. */
#include "engine/solver/solver.h"

enum { ROUNDS = 6, MOST_PASSES = 4, SMALLEST_WRAP = 256 };

static TermMap place;

static Range *range_of(Range *ranges, Term x) {
    return &ranges[term_map_get(&place, x)];
}

static void narrow(Range *range, Wide low, Wide high) {
    range->low = low < WIDE_INFINITY ? wide_max(range->low, low) : range->low;
    range->high = high > -WIDE_INFINITY ? wide_min(range->high, high) : range->high;
}

static Range product_of(Range x, Range y) {
    Wide corners[] = {bound_product(x.low, y.low), bound_product(x.low, y.high), bound_product(x.high, y.low),
                      bound_product(x.high, y.high)};
    return (Range){wide_min(wide_min(corners[0], corners[1]), wide_min(corners[2], corners[3])),
                   wide_max(wide_max(corners[0], corners[1]), wide_max(corners[2], corners[3]))};
}

/* `left_out` is the place of a part, or NONE. */
static Range range_of_sum(Range *ranges, Term sum, int left_out) {
    Range total = {sum_constant(sum), sum_constant(sum)};
    for (int i = 0; i < sum_count(sum); i++) {
        Wide coefficient = i == left_out ? 0 : sum_coefficient(sum, i);
        Range part = product_of(*range_of(ranges, sum_part(sum, i)), (Range){coefficient, coefficient});
        total =
            (Range){bound_sum(total.low, part.low, -WIDE_INFINITY), bound_sum(total.high, part.high, WIDE_INFINITY)};
    }
    return total;
}

/* False unless all that a remainder is taken of lies within one period. `shift` is then what the remainder adds. */
static bool is_needless(Range *ranges, Term remainder, Wide *shift) {
    Range inside = *range_of(ranges, remainder->parts[0]);
    Wide period = bound_quotient(inside.low, remainder->constant);
    return wide_abs(period) < WIDE_INFINITY && period == bound_quotient(inside.high, remainder->constant) &&
           wide_multiply(-period, remainder->constant, shift);
}

static Range range_from_parts(Range *ranges, Term x) {
    Range first = x->count > 0 ? *range_of(ranges, x->parts[0]) : (Range){x->low, x->high};
    Wide shift;
    switch (x->kind) {
    case TERM_SUM:
        return range_of_sum(ranges, x, NONE);
    case TERM_PRODUCT:
        for (int i = 1; i < x->count; i++)
            first = product_of(first, *range_of(ranges, x->parts[i]));
        return first;
    case TERM_DIV:
        return (Range){bound_quotient(first.low, x->constant), bound_quotient(first.high, x->constant)};
    case TERM_MOD:
        return is_needless(ranges, x, &shift) ? (Range){first.low + shift, first.high + shift}
                                              : (Range){x->low, x->high};
    case TERM_ITE:
        return (Range){wide_min(range_of(ranges, x->parts[1])->low, range_of(ranges, x->parts[2])->low),
                       wide_max(range_of(ranges, x->parts[1])->high, range_of(ranges, x->parts[2])->high)};
    default:
        return (Range){x->low, x->high};
    }
}

/* A factor is no larger than its product, if that is not negative and the others are at least 1. */
static void bound_factors(Range *ranges, Term product) {
    Wide most = wide_max(0, range_of(ranges, product)->high);
    for (int i = 0; i < product->count; i++) {
        bool are_others_positive = true;
        for (int other = 0; other < product->count; other++)
            are_others_positive &= other == i || range_of(ranges, product->parts[other])->low >= 1;
        if (are_others_positive)
            narrow(range_of(ranges, product->parts[i]), -WIDE_INFINITY, most);
    }
}

/* Assumes `sign * sum <= limit`. */
static void assume_at_most(Range *ranges, Term sum, int sign, Wide limit) {
    for (int i = 0; i < sum_count(sum); i++) {
        Range rest = range_of_sum(ranges, sum, i);
        Wide room = bound_sum(limit, sign > 0 ? -rest.low : rest.high, WIDE_INFINITY);
        Wide coefficient = sign * sum_coefficient(sum, i);
        Wide most = bound_quotient(room, wide_abs(coefficient));
        Term part = sum_part(sum, i);
        narrow(range_of(ranges, part), coefficient > 0 ? -WIDE_INFINITY : -most,
               coefficient > 0 ? most : WIDE_INFINITY);
        if (part->kind == TERM_PRODUCT)
            bound_factors(ranges, part);
    }
}

static void assume(Range *ranges, Term literal) {
    if (term_is_comparison(literal))
        assume_at_most(ranges, literal->parts[0], 1, 0);
    if (literal->kind == TERM_EQ)
        assume_at_most(ranges, literal->parts[0], -1, 0);
    if (literal->kind == TERM_NOT && literal->parts[0]->kind == TERM_LE)
        assume_at_most(ranges, literal->parts[0]->parts[0], -1, -1);
}

/* NULL when the hypotheses contradict each other. */
static Range *find_ranges(TermList all, TermList hypotheses) {
    Range *ranges = NEW(Range, all.count);
    term_map_clear(&place);
    for (int n = 0; n < all.count; n++) {
        term_map_set(&place, all.at[n], n);
        ranges[n] = (Range){all.at[n]->low, all.at[n]->high};
    }
    for (int round = 0; round < ROUNDS; round++) {
        EACH(hypothesis, hypotheses)
            assume(ranges, *hypothesis);
        for (int n = 0; n < all.count; n++) {
            Range range = range_from_parts(ranges, all.at[n]);
            narrow(&ranges[n], range.low, range.high);
            if (ranges[n].low > ranges[n].high)
                return NULL;
        }
    }
    return ranges;
}

static bool is_wrap(Term x) {
    return x->kind == TERM_MOD && x->constant >= SMALLEST_WRAP;
}

/* Returns whether it took any out. */
static bool remove_wraps_once(Query *query) {
    TermList all = term_closure(query_terms(*query));
    bool has_wrap = false;
    EACH(term, all)
        has_wrap |= is_wrap(*term);
    Range *ranges = has_wrap ? find_ranges(all, query->hypotheses) : NULL;
    if (!ranges)
        return false;
    Term *plain = NEW(Term, all.count);
    TermList bounds = {0};
    for (int n = 0; n < all.count; n++) {
        Term x = all.at[n];
        Term *parts = NEW(Term, x->count);
        bool has_changed = false;
        for (int i = 0; i < x->count; i++) {
            parts[i] = plain[term_map_get(&place, x->parts[i])];
            has_changed |= parts[i] != x->parts[i];
        }
        Wide shift;
        if (is_wrap(x) && is_needless(ranges, x, &shift)) {
            plain[n] = term_offset(parts[0], shift);
            PUSH(bounds, term_within(plain[n], 0, x->constant - 1));
        } else {
            plain[n] = has_changed ? term_rebuild(x, parts) : x;
        }
    }
    EACH(goal, query->goals)
        *goal = plain[term_map_get(&place, *goal)];
    EACH(hypothesis, query->hypotheses)
        *hypothesis = plain[term_map_get(&place, *hypothesis)];
    EACH(bound, bounds)
        PUSH(query->hypotheses, *bound);
    return bounds.count > 0;
}

/* A product with a signed wrap in it is multiplied out into parts whose intervals are wide. So a wrap around it may
 * be seen to be needless only once the inner one is gone. */
void query_remove_wraps(Query *query) {
    for (int pass = 0; pass < MOST_PASSES && remove_wraps_once(query); pass++)
        continue;
}
