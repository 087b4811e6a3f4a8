/* Parsing expressions: how operators bind, what a cast is, and what is refused. */
#include "engine/syntax/syntax.h"
#include "tests/engine/fixture.h"

#include <string.h>

static const Syntax *parsed(const char *text) {
    const char *error;
    const Syntax *syntax = syntax_parse(text, &error);
    assert_non_null(syntax);
    return syntax;
}

static void assert_same(const char *text, const char *bracketed) {
    assert_string_equal(syntax_key(parsed(text)), syntax_key(parsed(bracketed)));
}

static void assert_refused(const char *text, const char *reason) {
    const char *error;
    assert_null(syntax_parse(text, &error));
    assert_string_equal(error, reason);
}

TEST(operators_bind_as_in_c) {
    assert_same("a - b - c * -d", "(a - b) - (c * (-d))");
    assert_same("a & b == c || d && e", "(a & (b == c)) || (d && e)");
    assert_same("a ==> b ==> c ? d : e", "a ==> (b ==> (c ? d : e))");
    assert_same("*s->next[i].p", "*(((s->next)[i]).p)");
    assert_string_not_equal(syntax_key(parsed("a - (b - c)")), syntax_key(parsed("a - b - c")));
}

TEST(casts_and_numbers) {
    assert_true(syntax_is(parsed("(unsigned  char*) p"), SYNTAX_CAST, "unsigned char *"));
    assert_true(syntax_is(parsed("(int) -x"), SYNTAX_CAST, "int"));
    assert_true(syntax_is(parsed("(n) - x"), SYNTAX_BINARY, "-"));
    assert_int_equal(parsed("0x1fUL")->value, 31);
    assert_int_equal(parsed("017")->value, 15);
    assert_int_equal(parsed("'\\n'")->value, 10);
}

TEST(anything_else_is_refused_with_its_reason) {
    assert_refused("i = 0", "'=' changes a variable");
    assert_refused("i++ < n", "'++' changes a variable");
    assert_refused("i < n; f()", "expected the end before ';'");
    assert_refused("(i < n", "expected ')' at the end");
    assert_refused("", "expected a name or a number at the end");
    assert_refused("x < 0.5", "0.5 is not an integer of a usable size");
    char deep[1000] = "";
    memset(deep, '(', sizeof deep - 1);
    assert_refused(deep, "it is nested more than 100 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(operators_bind_as_in_c),
        engine_test(casts_and_numbers),
        engine_test(anything_else_is_refused_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
