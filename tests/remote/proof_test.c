/* Proofs from strangers: only a true one holds, and no text can do harm. */
#include "engine/proof/proof.h"
#include "tests/engine/fixture.h"

#include <string.h>

enum { MUTANTS = 1500 };

typedef enum { MALFORMED, FOREIGN, REFUSED, HOLDS } Fate;

/* for (i = 0, sum = 0; i < n; i++) sum += 2; assert(sum >= i); assert(sum != 14); */
static Function *sample(void) {
    return fixture_function("n parameter i32; i local i32; sum local i32; t temporary i32; a array i32",
                            "[['copy', $i, '0'], ['copy', $sum, '0']], ['goto', 1] |"
                            "[['lt', $t, $i, $n]], ['branch', $t, 2, 3] |"
                            "[['add', $sum, $sum, '2'], ['add', $i, $i, '1']], ['goto', 1] |"
                            "[['ge', $t, $sum, $i], ['check', 'assert', $t], ['ne', $t, $sum, '14'],"
                            " ['check', 'assert', $t]], ['return', $sum]");
}

static Fate fate_of_text(const Function *function, const char *text, Verdict verdicts[2]) {
    Analysis *analysis = analysis_begin(function, (Options){0}, (Budget){.effort = &EFFORT_DEEP}, fixture_solver());
    ProofReading reading = proof_adopt(analysis, text, strlen(text));
    Fate fate = reading == PROOF_FOREIGN ? FOREIGN : MALFORMED;
    if (reading == PROOF_ADOPTED)
        fate = proof_holds(analysis) ? HOLDS : REFUSED;
    for (int i = 0; verdicts && i < 2; i++)
        verdicts[i] = analysis->findings.at[i].verdict;
    analysis_free(analysis);
    return fate;
}

static Fate fate_of(const char *json) {
    return fate_of_text(sample(), json_object_to_json_string(fixture_json(json)), NULL);
}

static Fate fate_of_lemma(const char *formula, const char *proved) {
    return fate_of(arena_format(
        "{'version': 1, 'lemmas': [[{'formula': %s, 'shown': true}]], 'proved': [%s], 'runs': []}", formula, proved));
}

static Fate fate_of_run(int obligation, int n, int steps) {
    return fate_of(arena_format("{'version': 1, 'lemmas': [[]], 'proved': [], 'runs': [{'obligation': %d, 'seed': 1, "
                                "'spread': 1, 'draw': 0, 'steps': %d, 'inputs': [[0, 0, 0, 0, 0, %d]]}]}",
                                obligation, steps, n));
}

static const char *honest_proof(const Function *function) {
    Analysis *analysis = analysis_run(function, (Options){0}, (Budget){.effort = &EFFORT_DEEP}, fixture_solver());
    const char *text = proof_write(analysis);
    analysis_free(analysis);
    return text;
}

static const char I_AT_MOST_SUM[] = "['le', 0, ['sum', 0, 1, ['var', 1], -1, ['var', 2]]]";

TEST(an_honest_proof_gives_the_verdicts) {
    const Function *function = sample();
    Verdict verdicts[2];
    assert_int_equal(fate_of_text(function, honest_proof(function), verdicts), HOLDS);
    assert_int_equal(verdicts[0], VERDICT_PROVED);
    assert_int_equal(verdicts[1], VERDICT_REFUTED);
}

TEST(a_verdict_needs_lemmas_that_prove_it) {
    assert_int_equal(fate_of_lemma(I_AT_MOST_SUM, "0"), HOLDS);
    assert_int_equal(fate_of_lemma(I_AT_MOST_SUM, "0, 1"), REFUSED);
    assert_int_equal(fate_of_lemma("['true', 0]", "0"), REFUSED);
}

TEST(a_lemma_must_be_established_and_preserved) {
    assert_int_equal(fate_of_lemma("['false', 0]", "1"), REFUSED);
    assert_int_equal(fate_of_lemma("['eq', 0, ['mod', 2, ['sum', 1, 1, ['var', 2]]]]", "1"), REFUSED);
    assert_int_equal(fate_of_lemma("['eq', 0, ['var', 2]]", "1"), REFUSED);
    assert_int_equal(fate_of_lemma("['le', 0, ['bound', 0]]", "1"), REFUSED);
    assert_int_equal(fate_of_lemma("['le', 0, ['element', 0, ['var', 4], ['bound', 0]]]", ""), REFUSED);
}

TEST(a_refutation_must_repeat) {
    assert_int_equal(fate_of_run(1, 7, 1000), HOLDS);
    assert_int_equal(fate_of_run(1, 6, 1000), MALFORMED);
    assert_int_equal(fate_of_run(0, 7, 1000), MALFORMED);
    assert_int_equal(fate_of_run(1, 7, LONG_RUN_STEPS + 1), MALFORMED);
}

TEST(a_formula_must_be_well_formed) {
    static const char *const formulas[] = {
        "['var', 1]",
        "['le', 0, ['var', 5]]",
        "['le', 0, ['var', -1]]",
        "['le', 0, ['var', 1.0]]",
        "['le', 0, ['var', 4]]",
        "['le', 0, ['bound', 2]]",
        "['le', 0, ['true', 0]]",
        "['le', 0, ['div', 0, ['var', 1]]]",
        "['le', 0, ['mod', -2, ['var', 1]]]",
        "['le', 0, ['sum', 0, 1]]",
        "['le', 0, ['sum', '1000000000000000000000000000000000000000']]",
        "['le', 0, ['operation', 0, ['var', 1], ['var', 2]]]",
        "['le', 0, ['element', 0, ['var', 1], ['var', 1]]]",
        "['le', 0, ['element', 0, ['var', 4], ['var', 1], ['var', 1]]]",
        "['and', 0, ['true', 0]]",
        "'i <= sum'",
    };
    for (size_t i = 0; i < sizeof formulas / sizeof *formulas; i++)
        assert_int_equal(fate_of_lemma(formulas[i], ""), MALFORMED);
}

TEST(a_proof_must_have_exactly_its_fields) {
    assert_int_equal(fate_of("{'version': 1, 'lemmas': [[]], 'proved': [], 'runs': []}"), HOLDS);
    assert_int_equal(fate_of("{'version': 1, 'lemmas': [[]], 'proved': [], 'runs': [], 'text': ''}"), MALFORMED);
    assert_int_equal(fate_of("{'version': 1, 'lemmas': [], 'proved': [], 'runs': []}"), MALFORMED);
    assert_int_equal(fate_of("{'version': 1, 'lemmas': [[]], 'proved': [2], 'runs': []}"), MALFORMED);
    assert_int_equal(fate_of("{'version': 1, 'lemmas': [[]], 'proved': [0, 0], 'runs': []}"), MALFORMED);
    assert_int_equal(fate_of("{'version': 2}"), FOREIGN);
}

TEST(depth_is_limited) {
    const char *formula = "[\"true\",0]";
    for (int depth = 0; depth <= PROOF_MAX_DEPTH; depth++)
        formula = arena_format("[\"not\",0,%s]", formula);
    const char *text = arena_format(
        "{\"version\":1,\"lemmas\":[[{\"formula\":%s,\"shown\":true}]],\"proved\":[],\"runs\":[]}", formula);
    assert_int_equal(fate_of_text(sample(), text, NULL), MALFORMED);
}

TEST(no_mutant_gives_a_wrong_verdict) {
    const Function *function = sample();
    const char *honest = honest_proof(function);
    Random random = {1};
    int refused = 0;
    for (int i = 0; i < MUTANTS; i++) {
        char *text = arena_format("%s", honest);
        text[random_below(&random, (int)strlen(text))] = "0123456789-,]\""[random_below(&random, 14)];
        Verdict verdicts[2];
        Fate fate = fate_of_text(function, text, verdicts);
        refused += fate == REFUSED;
        assert_true(fate != HOLDS || (verdicts[0] != VERDICT_REFUTED && verdicts[1] != VERDICT_PROVED));
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(an_honest_proof_gives_the_verdicts),
        engine_test(a_verdict_needs_lemmas_that_prove_it),
        engine_test(a_lemma_must_be_established_and_preserved),
        engine_test(a_refutation_must_repeat),
        engine_test(a_formula_must_be_well_formed),
        engine_test(a_proof_must_have_exactly_its_fields),
        engine_test(depth_is_limited),
        engine_test(no_mutant_gives_a_wrong_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
