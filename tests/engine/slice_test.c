/* A slice may lose a proof, but must never make one. */
#include "tests/engine/formulas.h"

/* Gives each stand-in the value of the term that it stands for. */
static Model with_stand_ins(const Model *model, Query query) {
    Model extended = *model;
    extended.leaves.capacity = extended.values.capacity = 0;
    TermList roots = {0};
    EACH(hypothesis, query.hypotheses)
        PUSH(roots, *hypothesis);
    PUSH(roots, query.goals.at[0]);
    TermList all = term_closure(roots);
    EACH(term, all) {
        Wide value = 0;
        assert_true(model_evaluate(model, *term, &value));
        PUSH(extended.leaves, term_stand_in(*term));
        PUSH(extended.values, value);
    }
    return extended;
}

TEST(a_counterexample_survives_slicing) {
    Random random = {5};
    TermList symbols = small_symbols();
    for (int round = 0; round < 3000; round++) {
        Query query = random_query(&random, symbols);
        Model model = edge_model(&random, symbols);
        if (!is_counterexample(&model, query))
            continue;
        SliceLimits limits = {.rounds = round % 3, .size = 1 + round % 20, .is_exact = round % 2};
        Model extended = with_stand_ins(&model, query);
        assert_true(is_counterexample(&extended, query_slice(query, limits)));
    }
}

TEST(only_what_concerns_the_goal_is_kept) {
    TermList symbols = small_symbols();
    Term related = term_lt(symbols.at[0], symbols.at[1]);
    Term hypotheses[] = {term_nonzero(symbols.at[2]), related};
    Term goal = term_lt(symbols.at[0], term_constant(6));
    Query query = {.hypotheses = {hypotheses, 2, 2}, .goals = {&goal, 1, 1}};
    Query slice = query_slice(query, (SliceLimits){.rounds = 3, .size = 100});
    assert_int_equal(slice.hypotheses.count, 1);
    assert_ptr_equal(slice.hypotheses.at[0], related);
}

TEST(linearising_adds_only_truths) {
    Random random = {6};
    TermList symbols = small_symbols();
    for (int round = 0; round < 2000; round++) {
        Query query = random_query(&random, symbols);
        Model model = edge_model(&random, symbols);
        if (is_counterexample(&model, query))
            assert_true(is_counterexample(&model, query_linearise(query_split_products(query), 2)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(a_counterexample_survives_slicing),
        engine_test(only_what_concerns_the_goal_is_kept),
        engine_test(linearising_adds_only_truths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
