/* Whole analyses of small functions: verdicts, invariants, and the checks that stop a loop that must fail. */
#include "engine/checks/failure_conditions.h"
#include "tests/engine/fixture.h"

#include <string.h>

typedef struct {
    Finding finding;                /* the first */
    const char *proved, *necessary; /* the checks' texts, each followed by a semicolon */
} Result;

/* for (i = 0, sum = 0; i < n; i++) { BODY } AFTER */
static Result analyse_loop(const char *body, const char *after, bool deep) {
    const char *blocks = arena_format("[['copy', $i, '0'], ['copy', $sum, '0']], ['goto', 1] |"
                                      "[['lt', $t, $i, $n]], ['branch', $t, 2, 3] |"
                                      "[%s, ['add', $i, $i, '1']], ['goto', 1] | [%s], ['return', $sum]",
                                      body, after);
    Function *function = fixture_function("n parameter i32; i local i32; sum local i32; t temporary i32", blocks);
    Analysis *analysis = analysis_run(function, (Options){.necessary = true},
                                      (Budget){.effort = deep ? &EFFORT_DEEP : &EFFORT_QUICK}, fixture_solver());
    Result result = {.proved = "", .necessary = ""};
    if (analysis->findings.count > 0)
        result.finding = analysis->findings.at[0];
    CheckList checks = checks_choose(analysis);
    EACH(check, checks) {
        const char **texts = check->grade == GRADE_PROVED ? &result.proved : &result.necessary;
        *texts = arena_format("%s%s;", *texts, with_names(check->text));
    }
    analysis_free(analysis);
    return result;
}

static const char ADD_TWO[] = "['add', $sum, $sum, '2']";

TEST(invariants_prove_an_assert) {
    Result result = analyse_loop(ADD_TWO, "['ge', $t, $sum, $i], ['check', 'assert', $t]", false);
    assert_int_equal(result.finding.verdict, VERDICT_PROVED);
    assert_contains(result.proved, "i <= n || i == 0;");
    assert_null(strstr(result.proved, "i <= n;"));
}

TEST(a_refutation_has_its_input) {
    Result result = analyse_loop(ADD_TWO, "['ne', $t, $sum, '14'], ['check', 'assert', $t]", true);
    assert_int_equal(result.finding.verdict, VERDICT_REFUTED);
    assert_true(result.finding.inputs.count == 1 && result.finding.inputs.at[0].value == 7);
}

TEST(an_approximation_neither_proves_nor_refutes) {
    Result result = analyse_loop("['any', $sum, 'approx']", "['ge', $t, $sum, '0'], ['check', 'assert', $t]", true);
    assert_int_equal(result.finding.verdict, VERDICT_UNKNOWN);
}

TEST(deep_effort_finds_a_polynomial) {
    const char *square = "['add', $sum, $sum, $i], ['add', $sum, $sum, $i], ['add', $sum, $sum, '1']";
    const char *after = "['mul', $t, $i, $i], ['eq', $t, $t, $sum], ['check', 'assert', $t]";
    assert_int_equal(analyse_loop(square, after, true).finding.verdict, VERDICT_PROVED);
}

TEST(a_loop_that_must_fail_gets_a_necessary_check) {
    assert_string_equal(analyse_loop("['check', 'index', $i, '8']", "", false).necessary, "n <= 8;");
}

TEST(a_loop_that_may_stop_first_gets_none) {
    const char *body = "['call', null, 'g', [], true, 'input', false], ['check', 'index', $i, '8']";
    assert_string_equal(analyse_loop(body, "", false).necessary, "");
}

/* if (c) { THEN } BEFORE; check that d is no zero divisor */
static const char *preconditions_of(const char *then, const char *before) {
    const char *blocks = arena_format("[], ['branch', $c, 1, 2] | [%s], ['goto', 2] |"
                                      "[%s ['check', 'divisor', $d]], ['return', $d]",
                                      then, before);
    Function *function = fixture_function("c parameter i32; n parameter i32; d parameter i32", blocks);
    Analysis *analysis =
        analysis_run(function, (Options){.contracts = true}, (Budget){.effort = &EFFORT_QUICK}, fixture_solver());
    const char *texts = "";
    CheckList checks = checks_choose(analysis);
    EACH(check, checks) {
        if (check->grade == GRADE_NECESSARY)
            texts = arena_format("%s%s;", texts, with_names(check->text));
    }
    analysis_free(analysis);
    return texts;
}

TEST(a_precondition_spares_the_runs_that_end_first) {
    assert_string_equal(preconditions_of("", ""), "d != 0;");
    assert_string_equal(preconditions_of("", "['assume', $n],"), "d != 0 || n == 0;");
    assert_string_equal(preconditions_of("['assume', $n]", ""), "");
}

TEST(of_two_equivalent_literals_one_stays) {
    Term x = term_fresh_number(-100, 100);
    Term small = term_lt(x, term_constant(5));
    TermList literals = {(Term[]){small, term_or(small, term_lt(x, term_constant(3)))}, 2, 2};
    assert_true(literals_simplify(&literals));
    assert_int_equal(literals.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(invariants_prove_an_assert),
        engine_test(a_refutation_has_its_input),
        engine_test(an_approximation_neither_proves_nor_refutes),
        engine_test(deep_effort_finds_a_polynomial),
        engine_test(a_loop_that_must_fail_gets_a_necessary_check),
        engine_test(a_loop_that_may_stop_first_gets_none),
        engine_test(a_precondition_spares_the_runs_that_end_first),
        engine_test(of_two_equivalent_literals_one_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
