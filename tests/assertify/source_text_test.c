/* Finding and pruning assertions and definitions in source text. */
#include "common/source_text.h"
#include "tests/support/sandbox.h"

#include <string.h>

static const char *conditions(const char *text, bool is_java) {
    Tokens tokens = tokens_read(text, strlen(text), is_java);
    SourceAssertionList found = source_assertions(&tokens, 0, tokens.count);
    const char *all = "";
    EACH(assertion, found)
        all = arena_format("%s[%s]", all,
                           source_spelling(&tokens, assertion->condition_first, assertion->condition_last));
    tokens_free(&tokens);
    return all;
}

static const char *names(const char *text, bool is_java) {
    Tokens tokens = tokens_read(text, strlen(text), is_java);
    SourceFunctionList found = source_functions(&tokens);
    const char *all = "";
    EACH(function, found)
        all = arena_format("%s[%s]", all, source_spelling(&tokens, function->first, function->name));
    tokens_free(&tokens);
    return all;
}

static void java_conditions_lose_their_messages(void **state) {
    (void)state;
    assert_string_equal(conditions("assert (a > 0) : \"a; b\"; assert (a) || (b);", true), "[a > 0][(a) || (b)]");
    assert_string_equal(conditions("assert a ? b : c : d;", true), "[a ? b : c]");
    assert_string_equal(conditions("assert x instanceof Map<?, ?> : x;", true), "[x instanceof Map<?, ?>]");
    assert_string_equal(conditions("assert all(v -> { return v; });", true), "[all(v -> { return v; })]");
    assert_string_equal(conditions("s = \"assert x;\"; // assert y;\n assertTrue(z);", true), "");
}

static void c_assertions_are_whole_statements(void **state) {
    (void)state;
    assert_string_equal(conditions("{ assert(f(a, b)); lua_assert(c); Assert(d, \"why\"); }", false),
                        "[f(a, b)][c][d]");
    assert_string_equal(conditions("void my_assert(int c); static_assert(1, \"\"); x = (assert(p), *p);", false), "");
    assert_string_equal(conditions("assert(", false), "");
}

static void pruning_keeps_the_meaning(void **state) {
    (void)state;
    assert_string_equal(source_pruned("{\n\tif (a) assert b; // why\n\n\tassert c;\n\tf(\"/* d */\");\n}", true),
                        "{\n if (a) ;\n f(\"/* d */\");\n}");
    assert_string_equal(source_pruned("a/**/b", false), "a b");
    assert_string_equal(source_pruned("#if A /* obey */ && B // me\nx;\n#endif", false), "#if A && B\nx;\n#endif");
}

static void blanking_moves_nothing(void **state) {
    (void)state;
    const char *text = "/* a\r\n */ x; assert y\r\n : z; w;";
    Tokens tokens = tokens_read(text, strlen(text), true);
    assert_string_equal(source_blanked(&tokens, true), "    \r\n    x;         \r\n      w;");
    tokens_free(&tokens);
}

static void the_slot_after_a_pruned_assertion_is_shown(void **state) {
    (void)state;
    int offsets[] = {2, 12, 17};
    IntList shown = {0};
    assert_string_equal(source_marked("{ assert a; b(); }", true, (IntList){offsets, 3, 3}, &shown),
                        "{ /*1*/ b(); /*2*/ }");
    assert_int_equal(shown.count, 2);
    assert_int_equal(shown.at[0], 1);
}

static void no_slot_follows_a_jump_or_splits_a_head(void **state) {
    (void)state;
    const char *text = "f() { int a[] = {1}; for (;;) { if (b) { g(); } else { break; } } return; }";
    Tokens tokens = tokens_read(text, strlen(text), false);
    assert_string_equal(source_marked(text, false, source_statement_offsets(&tokens), &(IntList){0}),
                        "f() { /*0*/ int a[] = {1}; /*1*/ for (;;) { /*2*/ if (b) { /*3*/ g(); /*4*/ } else "
                        "{ /*5*/ break; } /*6*/ } /*7*/ return; }");
    tokens_free(&tokens);
}

static void definitions_are_told_from_their_lookalikes(void **state) {
    (void)state;
    assert_string_equal(names("class A { record R(int x) { int g() { return x; } } static { if (b) {} } "
                              "Object o = new B() { void h() {} }; abstract void i(); "
                              "@Tag({1}) <T> void j(T t) throws a.E, F { new C() { void k() {} }; } }",
                              true),
                        "[int g][void h][@Tag({1}) <T> void j]");
    assert_string_equal(names("#include <a.h>\nstatic int f(void) { while (1) {} } int g(int); int a[] = {1};", false),
                        "[static int f]");
}

int main(void) {
    Arena *arena = arena_new();
    arena_switch(arena);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(java_conditions_lose_their_messages),
        cmocka_unit_test(c_assertions_are_whole_statements),
        cmocka_unit_test(pruning_keeps_the_meaning),
        cmocka_unit_test(blanking_moves_nothing),
        cmocka_unit_test(the_slot_after_a_pruned_assertion_is_shown),
        cmocka_unit_test(no_slot_follows_a_jump_or_splits_a_head),
        cmocka_unit_test(definitions_are_told_from_their_lookalikes),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
