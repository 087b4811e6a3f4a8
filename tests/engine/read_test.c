/* The reader of facts: text against the term that it must give. */
#include "engine/logic/read.h"
#include "tests/engine/fixture.h"

#include <string.h>

static int find_name(const void *context, const char *key, NameUse use) {
    const Function *function = context;
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        if (strcmp(name_key(variable->name), key) == 0 && (variable->kind == VARIABLE_ARRAY) == (use == NAME_OF_ARRAY))
            return v;
    }
    return NONE;
}

static Names sample_names(void) {
    const Function *function =
        fixture_bare_analysis("i local i32; n local i32; a array i32; m array i32 ,'rank': 2")->function;
    return (Names){function, find_name, function, .is_in_loop = true};
}

static Term now(const char *name) {
    return symbol_named(ROLE_VARIABLE, name);
}

TEST(arithmetic_is_that_of_mathematics) {
    Names names = sample_names();
    assert_ptr_equal(read_fact(&names, "i + 2147483647 <= n", NULL),
                     term_le(term_offset(now("i"), INT32_MAX), now("n")));
    assert_ptr_equal(read_fact(&names, "(unsigned char) i == n", NULL), term_eq(term_mod(now("i"), 256), now("n")));
    assert_ptr_equal(read_fact(&names, "0 <= i < n", NULL),
                     term_and(term_le(term_constant(0), now("i")), term_lt(now("i"), now("n"))));
    assert_ptr_equal(read_fact(&names, "\\next(i) > entry(i)", NULL),
                     term_lt(symbol_named(ROLE_ENTRY, "i"), symbol_named(ROLE_NEXT, "i")));
}

TEST(elements_and_quantifiers) {
    Names names = sample_names();
    Term p = term_bound(0);
    Term is_kept = term_eq(term_select(now("a"), 1, &p), term_select(symbol_named(ROLE_ENTRY, "a"), 1, &p));
    assert_ptr_equal(read_fact(&names, "\\forall k; k >= i ==> a[k] == \\entry(a)[k]", NULL),
                     term_implies(term_le(now("i"), p), is_kept));
    assert_ptr_equal(read_fact(&names, "m[i][n] != 0", NULL),
                     term_nonzero(term_select(now("m"), 2, (Term[]){now("i"), now("n")})));
}

TEST(a_refusal_names_its_cause) {
    static const char *const cases[][2] = {
        {"total > 0", "total is not a variable"},
        {"f(i) > 0", "a call"},
        {"(float) i > 0", "cast to float"},
        {"i[0] > 0", "through a number"},
        {"\\forall x, y, z; x < y + z", "more than two"},
    };
    Names names = sample_names();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *problem;
        assert_null(read_fact(&names, cases[i][0], &problem));
        assert_contains(problem, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(arithmetic_is_that_of_mathematics),
        engine_test(elements_and_quantifiers),
        engine_test(a_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
