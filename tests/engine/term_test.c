/* Terms against brute force: however they are simplified, they keep their value and their bounds in every model. */
#include "tests/engine/formulas.h"

enum { POOLS = 250, STEPS = 25, LARGEST = 1000000 };

/* A term, and the value that plain C gives it in each model. */
typedef struct {
    Term term;
    Wide *values;
} Known;

typedef LIST(Known) KnownList;

// clang-format off
typedef enum {
    ADD, SCALE, MULTIPLY, DIVIDE, MODULO, WRAP, QUOTIENT, REMAINDER, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, LESS, EQUAL,
    CHOOSE, BOTH, ELEMENT, STEP_KINDS
} Step;

static Term apply_to_terms(Step step, Term x, Term y, Term z, int k) {
    switch (step) {
    case ADD: return term_add(x, y);
    case SCALE: return term_combine(x, k - 4, y);
    case MULTIPLY: return term_multiply(x, y);
    case DIVIDE: return term_div(x, k);
    case MODULO: return term_mod(x, k);
    case WRAP: return term_wrap(x, (Type){.bits = 1 + k / 2, .is_signed = k % 2});
    case QUOTIENT: return term_quotient(x, y);
    case REMAINDER: return term_remainder(x, y);
    case AND: return term_bitwise(OP_AND, x, y);
    case OR: return term_bitwise(OP_OR, x, y);
    case XOR: return term_bitwise(OP_XOR, x, y);
    case SHIFT_LEFT: return term_shift(OP_SHL, x, term_mod(y, 4));
    case SHIFT_RIGHT: return term_shift(OP_SHR, x, term_mod(y, 4));
    case LESS: return term_indicator(term_lt(x, y));
    case EQUAL: return term_indicator(term_eq(x, y));
    case CHOOSE: return term_ite(term_nonzero(z), x, y);
    case BOTH: return term_indicator(term_and(term_nonzero(x), term_or(term_not(term_nonzero(y)), term_nonzero(z))));
    default: return term_select(term_store(term_constant(k), x, 1, &y), 1, &z);
    }
}

static Wide apply_to_values(Step step, Wide x, Wide y, Wide z, int k) {
    Wide remainder = (x % k + k) % k;
    switch (step) {
    case ADD: return x + y;
    case SCALE: return x + (k - 4) * y;
    case MULTIPLY: return x * y;
    case DIVIDE: return (x - remainder) / k;
    case MODULO: return remainder;
    case WRAP: return type_wrap((Type){.bits = 1 + k / 2, .is_signed = k % 2}, x);
    case QUOTIENT: return y == 0 ? 0 : x / y;
    case REMAINDER: return y == 0 ? 0 : x % y;
    case AND: return x & y;
    case OR: return x | y;
    case XOR: return x ^ y;
    case SHIFT_LEFT: return x * ((Wide)1 << (y & 3));
    case SHIFT_RIGHT: return x >> (y & 3);
    case LESS: return x < y;
    case EQUAL: return x == y;
    case CHOOSE: return z ? x : y;
    case BOTH: return x && (!y || z);
    default: return y == z ? x : k;
    }
}
// clang-format on

static Known known_leaf(Term leaf, ModelList models) {
    Known known = {leaf, NEW(Wide, models.count)};
    for (int m = 0; m < models.count; m++)
        assert_true(model_evaluate(&models.at[m], leaf, &known.values[m]));
    return known;
}

static void assert_faithful(Known known, ModelList models) {
    Term x = known.term;
    Term facts = x->kind == TERM_OPERATION ? term_operation_facts(x, true) : term_truth(true);
    for (int m = 0; m < models.count; m++) {
        Wide value = 0;
        assert_true(model_evaluate(&models.at[m], x, &value));
        assert_true(value == known.values[m]);
        assert_true(x->low <= value && value <= x->high);
        assert_true(model_satisfies(&models.at[m], facts));
    }
}

static Known take_step(Random *random, KnownList pool, ModelList models) {
    Known x = pool.at[random_below(random, pool.count)];
    Known y = pool.at[random_below(random, pool.count)];
    Known z = pool.at[random_below(random, pool.count)];
    Step step = (Step)random_below(random, STEP_KINDS);
    int k = 1 + random_below(random, 8);
    Known made = {apply_to_terms(step, x.term, y.term, z.term, k), NEW(Wide, models.count)};
    for (int m = 0; m < models.count; m++)
        made.values[m] = apply_to_values(step, x.values[m], y.values[m], z.values[m], k);
    return made;
}

TEST(simplifying_keeps_values_and_bounds) {
    Random random = {1};
    TermList symbols = small_symbols();
    ModelList models = every_model(symbols);
    for (int round = 0; round < POOLS; round++) {
        KnownList pool = {0};
        PUSH(pool, known_leaf(term_constant(1), models));
        EACH(symbol, symbols) {
            PUSH(pool, known_leaf(*symbol, models));
            PUSH(pool, known_leaf(term_constant(random_below(&random, 17) - 8), models));
        }
        for (int step = 0; step < STEPS; step++) {
            Known made = take_step(&random, pool, models);
            assert_faithful(made, models);
            if (made.term->low > -LARGEST && made.term->high < LARGEST && term_size(made.term) < 30)
                PUSH(pool, made);
        }
    }
}

TEST(subsumption_is_implication) {
    Random random = {2};
    TermList symbols = small_symbols();
    ModelList models = every_model(symbols);
    int claims = 0;
    for (int round = 0; round < 20000; round++) {
        Term stronger = random_condition(&random, symbols, round % 2);
        Term weaker = random_condition(&random, symbols, round / 2 % 2);
        if (stronger->count == 0 || weaker->count == 0 || !term_subsumes(stronger, weaker))
            continue;
        claims++;
        assert_false(has_counterexample(models, (Query){.hypotheses = {&stronger, 1, 1}, .goals = {&weaker, 1, 1}}));
    }
    assert_true(claims > 20);
}

TEST(equal_terms_are_one_pointer) {
    Term x = term_fresh_number(0, 255);
    Term y = term_fresh_number(0, 255);
    Type byte = {.bits = 8};
    assert_ptr_equal(term_subtract(term_add(x, y), x), y);
    assert_ptr_equal(term_lt(x, y), term_not(term_le(y, x)));
    assert_ptr_equal(term_wrap(term_offset(term_wrap(term_offset(x, 1), byte), -1), byte), x);
}

TEST(a_number_too_large_is_arbitrary) {
    Term huge = term_constant(wide_power_of_two(100));
    Term square = term_multiply(huge, huge);
    assert_false(term_is_constant(square));
    assert_true(square->low <= -WIDE_INFINITY && square->high >= WIDE_INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(simplifying_keeps_values_and_bounds),
        engine_test(subsumption_is_implication),
        engine_test(equal_terms_are_one_pointer),
        engine_test(a_number_too_large_is_arbitrary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
