/* The interpreter: a failure counts as exact only when no approximation led to it. */
#include "tests/engine/fixture.h"

static const char VARIABLES[] = "n parameter i32; p parameter ptr; q parameter ptr; x local i32; a array i32; "
                                "table array i32 ,'approximate': true; len memory i32 ,'base': $p";

typedef enum { PASSES, INEXACT, FROM_INPUTS, CERTAIN } Ending;

/* How the statements end, followed by a failure that depends on `x`. */
static Ending ending_of(const char *code) {
    const char *blocks = arena_format("[%s, ['check', 'index', $x, '0']], ['stop']", code);
    Flow *flow = fixture_flow(VARIABLES, blocks);
    Random random = {1};
    Run run = run_function(flow, (RunPlan){.random = &random, .spread = 4, .steps = 100});
    EACH(failure, run.failures) {
        if (failure->kind == CHECK_INDEX)
            return failure->is_certain ? CERTAIN : failure->is_exact ? FROM_INPUTS : INEXACT;
    }
    return PASSES;
}

TEST(values_carry_their_origin) {
    assert_int_equal(ending_of("['copy', $x, '1']"), CERTAIN);
    assert_int_equal(ending_of("['copy', $x, $n]"), FROM_INPUTS);
    assert_int_equal(ending_of("['any', $n, 'approx'], ['add', $x, $n, '1']"), INEXACT);
    assert_int_equal(ending_of("['load', $x, $a, '2']"), FROM_INPUTS);
    assert_int_equal(ending_of("['store', $a, '1', '2'], ['load', $x, $a, '2']"), CERTAIN);
    assert_int_equal(ending_of("['forget', 'write'], ['load', $x, $a, '2']"), INEXACT);
    assert_int_equal(ending_of("['load', $x, $table, '2']"), INEXACT);
}

TEST(a_call_that_might_not_return_is_an_approximation) {
    assert_int_equal(ending_of("['call', $x, 'g', [], true, 'input', false]"), FROM_INPUTS);
    assert_int_equal(ending_of("['call', $x, 'g', [], true, 'approx', false]"), INEXACT);
    assert_int_equal(ending_of("['call', null, null, [], true, 'approx', false], ['copy', $x, '1']"), INEXACT);
}

TEST(addresses_are_made_up) {
    assert_int_equal(ending_of("['copy', $x, $p]"), INEXACT);
    assert_int_equal(ending_of("['copy', $p, '0'], ['copy', $len, '1'], ['copy', $x, '1']"), INEXACT);
    assert_int_equal(ending_of("['add', $q, $p, '4'], ['sub', $x, $q, $p]"), FROM_INPUTS);
}

TEST(undefined_behaviour_ends_a_run) {
    assert_int_equal(ending_of("['add', $x, '2147483647', '1']"), PASSES);
    assert_int_equal(ending_of("['div', $x, '1', '0']"), PASSES);
    assert_int_equal(ending_of("['div', $x, '-2147483648', '-1']"), PASSES);
    assert_int_equal(ending_of("['rem', $x, '-2147483648', '-1']"), PASSES);
    assert_int_equal(ending_of("['shl', $x, '1', '32']"), PASSES);
    assert_int_equal(ending_of("['assume', '0']"), PASSES);
}

TEST(a_script_gives_the_inputs_and_steps_limit_the_run) {
    Flow *flow =
        fixture_flow("n parameter i32; i local i32", "[['copy', $i, '0']], ['goto', 1] |"
                                                     "[['check', 'index', $i, $n], ['add', $i, $i, '1']], ['goto', 1]");
    Random random = {1};
    Given given = {.variable = variable_named("n"), .value = 100};
    RunPlan plan = {.script = {&given, 1, 1}, .random = &random, .steps = 1000};
    Run run = run_function(flow, plan);
    assert_int_equal(run.failures.count, 1);
    assert_true(run.failures.at[0].index == 100 && run.inputs.count == 1);
    plan.steps = 50;
    assert_int_equal(run_function(flow, plan).failures.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(values_carry_their_origin),
        engine_test(a_call_that_might_not_return_is_an_approximation),
        engine_test(addresses_are_made_up),
        engine_test(undefined_behaviour_ends_a_run),
        engine_test(a_script_gives_the_inputs_and_steps_limit_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
