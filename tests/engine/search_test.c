/* Local search finds most counterexamples, and only real ones. */
#include "tests/engine/formulas.h"

TEST(what_it_finds_is_a_counterexample) {
    Random random = {7};
    TermList symbols = small_symbols();
    ModelList models = every_model(symbols);
    int existing = 0;
    int found = 0;
    for (int round = 0; round < 500; round++) {
        Query query = random_query(&random, symbols);
        bool failed = false;
        Model model;
        existing += has_counterexample(models, query);
        if (search_counterexamples(query, 300, &random, &failed, &model) == 0)
            continue;
        found++;
        assert_true(failed && is_counterexample(&model, query));
    }
    assert_true(found > 100 && found * 10 >= existing * 9);
}

TEST(it_finds_a_wrap) {
    Random random = {8};
    Term x = term_fresh_number(0, UINT32_MAX);
    Term goal = term_lt(x, term_wrap(term_offset(x, 1), (Type){.bits = 32}));
    bool failed = false;
    Model model;
    assert_int_equal(search_counterexamples((Query){.goals = {&goal, 1, 1}}, 300, &random, &failed, &model), 1);
    assert_true(model_satisfies(&model, term_eq(x, term_constant(UINT32_MAX))));
}

TEST(a_hypothesis_falls_with_its_goal) {
    Random random = {9};
    Term x = term_fresh_number(-100, 100);
    Term natural = term_le(term_constant(0), x);
    Term goals[] = {term_lt(x, term_constant(3)), natural};
    int owner = 0;
    Query query = {.hypotheses = {&natural, 1, 1}, .goals = {goals, 2, 2}};
    assert_int_equal(search_counterexamples(query, 300, &random, (bool[2]){0}, NULL), 1);
    query.owners = (IntList){&owner, 1, 1};
    assert_int_equal(search_counterexamples(query, 300, &random, (bool[2]){0}, NULL), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(what_it_finds_is_a_counterexample),
        engine_test(it_finds_a_wrap),
        engine_test(a_hypothesis_falls_with_its_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
