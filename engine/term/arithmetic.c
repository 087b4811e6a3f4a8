/* Sums, products, division by constants and wrap-around, each in a normal form. A result too large to represent
 * becomes an arbitrary number, which can lose a proof but never make one. */
#include "engine/term/term.h"

enum { MAX_SUM_PARTS = 256, MAX_EXPANSION = 400, MAX_DEGREE = 12 };

int sum_count(Term x) {
    return x->kind == TERM_SUM ? x->count : 1;
}

Term sum_part(Term x, int index) {
    return x->kind == TERM_SUM ? x->parts[index] : x;
}

Wide sum_coefficient(Term x, int index) {
    return x->kind == TERM_SUM ? x->coefficients[index] : 1;
}

Wide sum_constant(Term x) {
    return x->kind == TERM_SUM ? x->constant : 0;
}

Wide sum_coefficient_of(Term x, Term part) {
    for (int i = 0; i < sum_count(x); i++) {
        if (sum_part(x, i) == part)
            return sum_coefficient(x, i);
    }
    return 0;
}

Wide sum_gcd(Term x) {
    Wide gcd = 0;
    for (int i = 0; i < sum_count(x); i++)
        gcd = wide_gcd(gcd, sum_coefficient(x, i));
    return gcd;
}

static Term too_large(void) {
    return term_fresh_number(-WIDE_INFINITY, WIDE_INFINITY);
}

Wide bound_product(Wide x, Wide y) {
    Wide product;
    if (wide_multiply(x, y, &product))
        return product;
    return (x < 0) == (y < 0) ? WIDE_INFINITY : -WIDE_INFINITY;
}

Wide bound_sum(Wide x, Wide y, Wide unbounded) {
    Wide sum;
    if (wide_abs(x) >= WIDE_INFINITY || wide_abs(y) >= WIDE_INFINITY || !wide_add(x, y, &sum))
        return unbounded;
    return sum;
}

static Term make_sum(Wide constant, int count, Term *parts, Wide *coefficients) {
    if (count == 1 && constant == 0 && coefficients[0] == 1)
        return parts[0];
    struct TermNode sum = {.kind = TERM_SUM, .count = count, .parts = parts, .coefficients = coefficients};
    sum.constant = sum.low = sum.high = constant;
    for (int i = 0; i < count; i++) {
        bool positive = coefficients[i] > 0;
        Wide low = bound_product(coefficients[i], positive ? parts[i]->low : parts[i]->high);
        Wide high = bound_product(coefficients[i], positive ? parts[i]->high : parts[i]->low);
        sum.low = bound_sum(sum.low, low, -WIDE_INFINITY);
        sum.high = bound_sum(sum.high, high, WIDE_INFINITY);
    }
    return term_intern(sum);
}

Term term_constant(Wide value) {
    return wide_abs(value) < WIDE_INFINITY ? make_sum(value, 0, NULL, NULL) : too_large();
}

Term term_combine(Term x, Wide factor, Term y) {
    Term parts[2 * MAX_SUM_PARTS];
    Wide coefficients[2 * MAX_SUM_PARTS];
    Wide constant;
    if (!wide_multiply(factor, sum_constant(y), &constant) || !wide_add(constant, sum_constant(x), &constant))
        return too_large();
    int count = 0;
    for (int i = 0, j = 0; i < sum_count(x) || j < sum_count(y);) {
        int left = i < sum_count(x) ? sum_part(x, i)->id : INT32_MAX;
        int right = j < sum_count(y) ? sum_part(y, j)->id : INT32_MAX;
        Wide coefficient = 0;
        parts[count] = left <= right ? sum_part(x, i) : sum_part(y, j);
        if (right <= left && !wide_multiply(factor, sum_coefficient(y, j++), &coefficient))
            return too_large();
        if (left <= right && !wide_add(coefficient, sum_coefficient(x, i++), &coefficient))
            return too_large();
        if (coefficient != 0)
            coefficients[count++] = coefficient;
    }
    return count <= MAX_SUM_PARTS ? make_sum(constant, count, parts, coefficients) : too_large();
}

Term term_add(Term x, Term y) {
    return term_combine(x, 1, y);
}

Term term_subtract(Term x, Term y) {
    return term_combine(x, -1, y);
}

Term term_offset(Term x, Wide offset) {
    return term_add(x, term_constant(offset));
}

Term term_scale(Term x, Wide factor) {
    return term_combine(term_constant(0), factor, x);
}

Term sum_divide_exactly(Term x, Wide divisor) {
    Term parts[MAX_SUM_PARTS];
    Wide coefficients[MAX_SUM_PARTS];
    for (int i = 0; i < sum_count(x); i++) {
        parts[i] = sum_part(x, i);
        coefficients[i] = sum_coefficient(x, i) / divisor;
    }
    return make_sum(wide_floor_divide(sum_constant(x), divisor), sum_count(x), parts, coefficients);
}

int product_count(Term x) {
    return x->kind == TERM_PRODUCT ? x->count : 1;
}

Term product_factor(Term x, int index) {
    return x->kind == TERM_PRODUCT ? x->parts[index] : x;
}

/* Factors are sorted, so one pass finds them. */
bool product_divides(Term divisor, Term x) {
    int matched = 0;
    for (int i = 0; i < product_count(x) && matched < product_count(divisor); i++)
        matched += product_factor(x, i) == product_factor(divisor, matched);
    return matched == product_count(divisor);
}

static void insert_factors(Term x, Term *factors, int *count) {
    for (int i = 0; i < product_count(x); i++) {
        Term factor = product_factor(x, i);
        int place = (*count)++;
        for (; place > 0 && factors[place - 1]->id > factor->id; place--)
            factors[place] = factors[place - 1];
        factors[place] = factor;
    }
}

static Term monomial(Term x, Term y) {
    Term factors[2 * MAX_DEGREE];
    struct TermNode product = {.kind = TERM_PRODUCT, .parts = factors};
    insert_factors(x, factors, &product.count);
    insert_factors(y, factors, &product.count);
    if (product.count > MAX_DEGREE)
        return too_large();
    product.low = product.high = 1;
    for (int i = 0; i < product.count; i++) {
        Wide corners[] = {bound_product(product.low, factors[i]->low), bound_product(product.low, factors[i]->high),
                          bound_product(product.high, factors[i]->low), bound_product(product.high, factors[i]->high)};
        product.low = wide_min(wide_min(corners[0], corners[1]), wide_min(corners[2], corners[3]));
        product.high = wide_max(wide_max(corners[0], corners[1]), wide_max(corners[2], corners[3]));
    }
    return term_intern(product);
}

Term term_multiply(Term x, Term y) {
    if (sum_count(x) * sum_count(y) > MAX_EXPANSION)
        return too_large();
    Term result = term_scale(y, sum_constant(x));
    for (int i = 0; i < sum_count(x); i++) {
        Term row = term_scale(sum_part(x, i), sum_constant(y));
        for (int j = 0; j < sum_count(y); j++)
            row = term_combine(row, sum_coefficient(y, j), monomial(sum_part(x, i), sum_part(y, j)));
        result = term_combine(result, sum_coefficient(x, i), row);
    }
    return result;
}

Wide bound_quotient(Wide bound, Wide divisor) {
    return wide_abs(bound) >= WIDE_INFINITY ? bound : wide_floor_divide(bound, divisor);
}

Term term_div(Term x, Wide divisor) {
    Wide low = bound_quotient(x->low, divisor);
    Wide high = bound_quotient(x->high, divisor);
    if (low == high)
        return term_constant(low);
    if (sum_gcd(x) % divisor == 0)
        return sum_divide_exactly(x, divisor);
    Wide both;
    if (x->kind == TERM_DIV && wide_multiply(x->constant, divisor, &both))
        return term_div(x->parts[0], both);
    return term_intern(
        (struct TermNode){.kind = TERM_DIV, .count = 1, .parts = &x, .constant = divisor, .low = low, .high = high});
}

/* The representative nearest to zero, so that "- 1" stays small. */
static Wide centred(Wide value, Wide modulus) {
    Wide rest = wide_modulo(value, modulus);
    return rest > modulus / 2 ? rest - modulus : rest;
}

static bool is_linear(Term x) {
    for (int i = 0; i < sum_count(x); i++) {
        if (sum_part(x, i)->kind == TERM_PRODUCT)
            return false;
    }
    return true;
}

/* A product with the same remainder, in which a factor that wraps is opened; or NULL. */
static Term with_open_factor(Term product, Wide modulus) {
    for (int i = 0; product->kind == TERM_PRODUCT && i < product->count; i++) {
        Term factor = product->parts[i];
        if (factor->kind != TERM_MOD || factor->constant % modulus != 0 || !is_linear(factor->parts[0]))
            continue;
        Term opened = factor->parts[0];
        for (int other = 0; other < product->count; other++)
            opened = other == i ? opened : term_multiply(opened, product->parts[other]);
        return opened;
    }
    return NULL;
}

/* A simpler number with the same remainder. */
static Term congruent(Term x, Wide modulus) {
    Term parts[MAX_SUM_PARTS];
    Wide coefficients[MAX_SUM_PARTS];
    int count = 0;
    Term opened = NULL;
    for (int i = 0; i < sum_count(x); i++) {
        Term part = sum_part(x, i);
        Wide coefficient = centred(sum_coefficient(x, i), modulus);
        bool is_wrap = part->kind == TERM_MOD && part->constant % (modulus / wide_gcd(coefficient, modulus)) == 0;
        Term inside = is_wrap ? part->parts[0] : with_open_factor(part, modulus);
        if (inside) {
            opened = term_combine(opened ? opened : term_constant(0), coefficient, inside);
        } else if (coefficient != 0) {
            parts[count] = part;
            coefficients[count++] = coefficient;
        }
    }
    Term simpler = make_sum(centred(sum_constant(x), modulus), count, parts, coefficients);
    return opened ? congruent(term_add(simpler, opened), modulus) : simpler;
}

/* NULL unless all values lie within one period. */
static Term mod_by_bounds(Term x, Wide modulus) {
    Wide period = bound_quotient(x->low, modulus);
    if (wide_abs(period) >= WIDE_INFINITY || period != bound_quotient(x->high, modulus))
        return NULL;
    return term_offset(x, -period * modulus);
}

Term term_mod(Term x, Wide modulus) {
    Term direct = mod_by_bounds(x, modulus);
    if (direct)
        return direct;
    x = congruent(x, modulus);
    direct = mod_by_bounds(x, modulus);
    if (direct)
        return direct;
    return term_intern(
        (struct TermNode){.kind = TERM_MOD, .count = 1, .parts = &x, .constant = modulus, .high = modulus - 1});
}

Term term_wrap(Term x, Type type) {
    Wide least = type_min(type);
    if (x->low >= least && x->high <= type_max(type))
        return x;
    return term_offset(term_mod(term_offset(x, -least), wide_power_of_two(type.bits)), least);
}

Term term_ite(Term condition, Term then, Term otherwise) {
    if (condition->kind == TERM_TRUE || then == otherwise)
        return then;
    if (condition->kind == TERM_FALSE)
        return otherwise;
    if (condition->kind == TERM_NOT)
        return term_ite(condition->parts[0], otherwise, then);
    Term parts[] = {condition, then, otherwise};
    return term_intern((struct TermNode){.kind = TERM_ITE,
                                         .count = 3,
                                         .parts = parts,
                                         .is_array = then->is_array || otherwise->is_array,
                                         .low = wide_min(then->low, otherwise->low),
                                         .high = wide_max(then->high, otherwise->high)});
}
