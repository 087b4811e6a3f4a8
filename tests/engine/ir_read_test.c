/* The IR reader and verifier name what is wrong with a unit, and the text form tells apart functions that mean
 * different things. */
#include "tests/engine/fixture.h"

#include <stdlib.h>

static void assert_unit_rejected(const char *text, const char *cause) {
    const char *error = "";
    assert_null(ir_read_unit(fixture_json(text), &error));
    assert_contains(error, cause);
}

static void assert_rejected(const char *variable, const char *code, const char *end, const char *cause) {
    assert_unit_rejected(
        arena_format("{'format': 'holdfast-ir', 'version': 2, 'functions': [{'name': 'f', 'variables': "
                     "[%s], 'blocks': [{'code': [%s], 'end': %s}]}]}",
                     variable, code, end),
        arena_format("in f: %s", cause));
}

TEST(bad_units) {
    assert_unit_rejected("[]", "not a Holdfast unit");
    assert_unit_rejected("{'format': 'holdfast-ir', 'version': 3}", "unsupported version");
    assert_unit_rejected("{'format': 'holdfast-ir', 'version': 2, 'language': {'pointer_bits': 0}}", "pointer width");
    assert_unit_rejected("{'format': 'holdfast-ir', 'version': 2, 'functions': [{}]}", "no blocks");
}

TEST(bad_variables) {
    assert_rejected("{'type': 'i65', 'kind': 'local'}", "", "['stop']", "bad type");
    assert_rejected("{'type': 'i8', 'kind': 'register'}", "", "['stop']", "unknown word");
    assert_rejected("{'type': 'i8', 'kind': 'array', 'rank': 3, 'view': {'size': 1}}", "", "['stop']", "bad view");
    assert_rejected("{'type': 'i8', 'kind': 'array', 'view': {'size': 1, 'bits': 9}}", "", "['stop']", "bad view");
    assert_rejected("{'type': 'i8', 'kind': 'memory'}", "", "['stop']", "memory that is not reached by address");
    assert_rejected("{'type': 'ptr', 'kind': 'local', 'into': 0}", "", "['stop']", "not an address");
    assert_rejected("{'type': 'i8', 'kind': 'array', 'view': {'size': 1, 'object': 1}}", "", "['stop']",
                    "no such variable, group or block, in variable 0");
}

TEST(bad_code) {
    const char *number = "{'type': 'i8', 'kind': 'local'}";
    assert_rejected(number, "['copy', 1, '0']", "['stop']", "no such variable");
    assert_rejected(number, "['copy', 0, '1e9']", "['stop']", "bad constant");
    assert_rejected(number, "['copy', 0, '99999999999999999999']", "['stop']", "bad constant");
    assert_rejected(number, "['add', 0, 0]", "['stop']", "wrong number of operands");
    assert_rejected(number, "['add', 0, 0, null]", "['stop']", "no such variable");
    assert_rejected(number, "['load', 0, 0, '0']", "['stop']", "not an array");
    assert_rejected("{'type': 'i8', 'kind': 'array', 'view': {'size': 1}}", "", "['return', 0]",
                    "an array used as a number");
    assert_rejected(number, "['forget', 'write', 1]", "['stop']", "no such variable, group");
    assert_rejected(number, "", "['goto', 0]", "a jump to the entry block");
    assert_rejected(number, "", "['goto', 1]", "no such variable, group or block");
}

TEST(a_negative_line_is_unknown) {
    const char *error = "";
    Unit *unit = ir_read_unit(fixture_json("{'format': 'holdfast-ir', 'version': 2, 'functions': [{'line': -7, "
                                           "'blocks': [{'end': ['stop']}], 'side': {'lines': [[-2147483648]]}}]}"),
                              &error);
    assert_int_equal(unit->functions.at[0].line, 0);
    assert_int_equal(unit->functions.at[0].blocks.at[0].site.line, 0);
}

static const char *hashed_text(const char *variables, const char *statement) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    ir_write_text(out, fixture_function(variables, arena_format("[%s], ['stop']", statement)), false);
    fclose(out);
    const char *copy = arena_format("%s", text);
    free(text);
    return copy;
}

TEST(the_hashed_text_has_meaning_but_no_names) {
    const char *call = "['call', 0, 'g', [], true, 'input', false]";
    const char *original = hashed_text("x memory i32", call);
    assert_string_equal(original, hashed_text("y memory i32", "['call', 0, 'h', [], true, 'input', false]"));
    const char *variables[] = {"x memory u32", "x memory i32 ,'hidden': true", "x memory i32 ,'approximate': true",
                               "x memory i32 ,'stable': true", "x memory i32 ,'scope': [1, 2]"};
    const char *calls[] = {"['call', 0, null, [], true, 'input', false]", "['call', 0, 'g', [], false, 'input', false]",
                           "['call', 0, 'g', [], true, 'approx', false]", "['call', 0, 'g', [], true, 'input', true]",
                           "['call', 0, 'g', ['1'], true, 'input', false]"};
    for (int i = 0; i < 5; i++) {
        assert_string_not_equal(original, hashed_text(variables[i], call));
        assert_string_not_equal(original, hashed_text("x memory i32", calls[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(bad_units),
        engine_test(bad_variables),
        engine_test(bad_code),
        engine_test(a_negative_line_is_unknown),
        engine_test(the_hashed_text_has_meaning_but_no_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
