/* The text that cvc5 gets means the terms, and its replies are read strictly. */
#include "engine/solver/smtlib.h"
#include "tests/engine/formulas.h"

enum { STEPS = 100000 };

TEST(cvc5_agrees_with_brute_force) {
    Random random = {10};
    TermList symbols = small_symbols();
    ModelList models = every_model(symbols);
    int answers[ANSWER_UNKNOWN + 1] = {0};
    for (int round = 0; round < 150; round++) {
        Query query = random_query(&random, symbols);
        bool is_false = has_counterexample(models, query);
        bool failed = false;
        query_add_facts(&query, false);
        if (query_is_nonlinear(query))
            continue;
        Answer answer = solver_ask(fixture_solver(), query, STEPS, &failed, NULL);
        assert_false(is_false && answer == ANSWER_PROVED);
        assert_int_equal(failed, answer == ANSWER_COUNTEREXAMPLE);
        answers[answer]++;
    }
    assert_true(answers[ANSWER_PROVED] > 20 && answers[ANSWER_COUNTEREXAMPLE] > 20);
}

TEST(a_model_comes_back_whole) {
    Term x = term_fresh_number(INT64_MIN, UINT64_MAX);
    Term goal = term_lt(term_constant(INT64_MIN), x);
    bool failed = false;
    Model model;
    Answer answer = solver_ask(fixture_solver(), (Query){.goals = {&goal, 1, 1}}, STEPS, &failed, &model);
    assert_int_equal(answer, ANSWER_COUNTEREXAMPLE);
    assert_true(model.values.at[0] == INT64_MIN);
}

TEST(equal_indexes_give_equal_elements) {
    fixture_function("a array i32; i local i32; j local i32", "[], ['stop']");
    Term array = symbol_named(ROLE_VARIABLE, "a");
    Term i = symbol_named(ROLE_VARIABLE, "i");
    Term j = symbol_named(ROLE_VARIABLE, "j");
    Term goal = term_implies(term_eq(i, j), term_eq(term_select(array, 1, &i), term_select(array, 1, &j)));
    Query query = {.goals = {&goal, 1, 1}};
    query_add_facts(&query, true);
    assert_int_equal(solver_ask(fixture_solver(), query, STEPS, (bool[1]){0}, NULL), ANSWER_PROVED);
}

TEST(values_are_read) {
    Wide values[3];
    assert_true(smtlib_read_values("((g0 true) (t1 (- 5))\n (t2 18446744073709551615))\n", 3, values));
    assert_true(values[0] == 1 && values[1] == -5 && values[2] == UINT64_MAX);
}

TEST(nonsense_is_not) {
    const char *replies[] = {"",         "(",          "((t1",           "((t1 (- ", "((t1 (- 5",
                             "((t1 x))", "((t1 1.5))", "((t1 1)(t2 2))", "()"};
    Wide value;
    for (size_t i = 0; i < sizeof replies / sizeof *replies; i++)
        assert_false(smtlib_read_values(replies[i], 1, &value));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(cvc5_agrees_with_brute_force),
        engine_test(a_model_comes_back_whole),
        engine_test(equal_indexes_give_equal_elements),
        engine_test(values_are_read),
        engine_test(nonsense_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
