/* An outcome comes back from the cache as it went in, and no damage to its text gets a wrong number past the reader. */
#include "engine/link/link.h"
#include "engine/outcome/outcome.h"
#include "engine/schedule/schedule.h"
#include "tests/engine/fixture.h"

#include <stdlib.h>
#include <string.h>

/* for (i = 0; i < n; i++); assert(i != 3); */
static Outcome sample_outcome(void) {
    Function *function = fixture_function("n parameter i32; i local i32; t temporary i32",
                                          "[['copy', $i, '0']], ['goto', 1] |"
                                          "[['lt', $t, $i, $n]], ['branch', $t, 2, 3] |"
                                          "[['add', $i, $i, '1']], ['goto', 1] |"
                                          "[['ne', $t, $i, '3'], ['check', 'assert', $t]], ['return', $i]");
    Analysis *analysis = analysis_run(function, (Options){0}, (Budget){.effort = &EFFORT_DEEP}, fixture_solver());
    Outcome outcome = outcome_copy(outcome_of_analysis(analysis), arena_current());
    analysis_free(analysis);
    return outcome;
}

static const char *encoded(Outcome outcome) {
    char *text = outcome_encode(outcome);
    const char *copy = arena_format("%s", text);
    free(text);
    return copy;
}

TEST(it_comes_back_whole) {
    Outcome outcome = sample_outcome();
    const char *text = encoded(outcome);
    assert_true(outcome_decode(outcome.function, text, &outcome));
    assert_string_equal(encoded(outcome), text);

    const OutcomeFact *fact = &outcome.loops.at[0].facts.at[0];
    assert_string_equal(with_names(fact->text), "i <= n || i == 0");
    assert_int_equal(fact->condition->op, EXPRESSION_OR);
    assert_int_equal(outcome.obligations.at[0].verdict, VERDICT_REFUTED);
    assert_string_equal(bindings_text(bindings_of_inputs(outcome.function, &outcome.obligations.at[0])), "n = 3");
}

TEST(a_number_that_names_nothing_is_refused) {
    Outcome outcome = sample_outcome();
    OutcomeFact *fact = &outcome.loops.at[0].facts.at[0];
    OutcomeObligation *obligation = &outcome.obligations.at[0];
    int *numbers[] = {&outcome.loops.at[0].head, &fact->points.at[0].to,  &fact->values.at[0].expression->variable,
                      &obligation->statement,    &outcome.links.at[0].to, &obligation->inputs.at[0].variable};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        int right = *numbers[i];
        *numbers[i] = 99;
        assert_false(outcome_decode(outcome.function, encoded(outcome), &(Outcome){0}));
        *numbers[i] = right;
    }
    fact->text = "{99} > 0";
    assert_false(outcome_decode(outcome.function, encoded(outcome), &(Outcome){0}));
}

TEST(a_text_that_is_too_short_or_too_long_is_refused) {
    Outcome outcome = sample_outcome();
    const char *text = encoded(outcome);
    for (const char *comma = text; (comma = strchr(comma + 1, ','));)
        assert_false(outcome_decode(outcome.function, arena_format("%.*s]", (int)(comma - text), text), &(Outcome){0}));
    const char *longer = arena_format("%.*s,0]", (int)strlen(text) - 1, text);
    assert_false(outcome_decode(outcome.function, longer, &(Outcome){0}));
    assert_false(outcome_decode(outcome.function, "[2000000000]", &(Outcome){0}));
    assert_false(outcome_decode(outcome.function, "{}", &(Outcome){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(it_comes_back_whole),
        engine_test(a_number_that_names_nothing_is_refused),
        engine_test(a_text_that_is_too_short_or_too_long_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
