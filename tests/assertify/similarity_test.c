/* ROUGE-L and the relations between sets of assertions, against values worked out from their definitions. */
#include "cli/eval/eval.h"
#include "tests/support/sandbox.h"

#include <string.h>

static TextList list(const char *between_semicolons) {
    TextList texts = {0};
    for (char *rest = arena_format("%s", between_semicolons); rest && *rest;)
        PUSH(texts, strsep(&rest, ";"));
    return texts;
}

static void assert_rouge(const char *originals, const char *generated, double expected) {
    assert_float_equal(rouge_l(list(originals), list(generated), true), expected, 1e-6);
}

static void rouge_is_the_f1_of_the_longest_common_subsequence(void **state) {
    (void)state;
    assert_rouge("a != null", "(a!=null)", 1);
    assert_rouge("a != null", "a == null", 2.0 / 3);
    assert_rouge("a <= b", "b < a", 1.0 / 3);
    assert_rouge("a > 0 && b > 0", "b > 0", 2 * 1.0 * (3.0 / 7) / (1.0 + 3.0 / 7));
    assert_rouge("a > 0;b < 1", "b < 1;a > 0", 0.5);
    assert_rouge("a", "", 0);
}

static void sets_ignore_order_and_spacing(void **state) {
    (void)state;
    assert_string_equal(set_relation(list("a>0;b"), list("b;(a > 0)"), true), "equal");
    assert_string_equal(set_relation(list("a"), list("b;a"), true), "subset");
    assert_string_equal(set_relation(list("a;b"), list("b"), true), "superset");
    assert_string_equal(set_relation(list("a;b"), list("b;c"), true), "other");
    assert_string_equal(set_relation(list("a"), list(""), true), "other");
}

int main(void) {
    Arena *arena = arena_new();
    arena_switch(arena);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rouge_is_the_f1_of_the_longest_common_subsequence),
        cmocka_unit_test(sets_ignore_order_and_spacing),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
