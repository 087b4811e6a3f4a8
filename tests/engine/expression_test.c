/* A plan's expression, evaluated as docs/ir.md says, gives the formula's answer, also where types overflow. */
#include "common/json_fields.h"
#include "engine/checks/checks.h"
#include "tests/engine/formulas.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Analysis *analysis;
    const Model *model;
} Valuation;

static bool is(json_object *node, const char *op) {
    return strcmp(json_text(json_item(node, 0), ""), op) == 0;
}

static Wide converted(const char *type, UnsignedWide value) {
    int bits = (int)strtol(type + 1, NULL, 10);
    return bits == 128 ? (Wide)value : type_wrap((Type){.bits = bits, .is_signed = type[0] == 'i'}, (Wide)value);
}

static Wide constant_in(json_object *json) {
    Wide value = 0;
    assert_true(wide_parse(json_text(json, ""), &value));
    return value;
}

static Wide number(Valuation world, json_object *node, const char *type, Role role) {
    json_object *first = json_item(node, 1);
    json_object *second = json_item(node, 2);
    Wide x = 0;
    if (is(node, "entry"))
        return number(world, first, type, ROLE_ENTRY);
    if (is(node, "var"))
        model_evaluate(world.model, analysis_symbol(world.analysis, role, json_int(first, 0)), &x);
    else if (is(node, "const"))
        x = constant_in(first);
    else if (is(node, "wrap"))
        x = number(world, second, json_text(first, ""), role);
    else
        x = number(world, first, type, role);
    if (is(node, "div") || is(node, "rem")) {
        assert_string_not_equal(type, "i128");
        return is(node, "div") ? x / constant_in(second) : x % constant_in(second);
    }
    UnsignedWide result = (UnsignedWide)x;
    if (is(node, "mul"))
        result *= (UnsignedWide)number(world, second, type, role);
    else if (is(node, "add"))
        result += (UnsignedWide)number(world, second, type, role);
    else if (is(node, "sub"))
        result -= (UnsignedWide)number(world, second, type, role);
    return converted(type, result);
}

static bool holds(Valuation world, json_object *node) {
    if (is(node, "and") || is(node, "or") || is(node, "false")) {
        for (int i = 1; i < json_count(node); i++) {
            if (holds(world, json_item(node, i)) == is(node, "or"))
                return is(node, "or");
        }
        return is(node, "and");
    }
    const char *type = json_text(json_item(node, 1), "");
    Wide x = number(world, json_item(node, 2), type, ROLE_VARIABLE);
    Wide y = number(world, json_item(node, 3), type, ROLE_VARIABLE);
    if (is(node, "eq") || is(node, "ne"))
        return (x == y) == is(node, "eq");
    return is(node, "lt") ? x < y : x <= y;
}

/* A wide equality is tested in 64 bits, so only narrow variables give exact answers. No check may fail wrongly. */
static void compare(const char *variables, bool is_exact) {
    const Analysis *analysis = fixture_bare_analysis(variables);
    TermList symbols = {0};
    for (int v = 0; v < analysis->function->variables.count; v++) {
        PUSH(symbols, analysis_symbol(analysis, ROLE_VARIABLE, v));
        PUSH(symbols, analysis_symbol(analysis, ROLE_ENTRY, v));
    }
    Random random = {12};
    for (int round = 0; round < 5000; round++) {
        Term formula = random_condition(&random, symbols, round % 4 == 0);
        const Expression *translated = expression_of_formula(analysis, formula);
        json_object *expression = translated ? expression_json(analysis->function, translated) : NULL;
        for (int tried = 0; expression && tried < 10; tried++) {
            Model model = edge_model(&random, symbols);
            Wide truth = 0;
            if (model_evaluate(&model, formula, &truth) && (truth || is_exact) &&
                holds((Valuation){analysis, &model}, expression) != truth)
                fail_msg("%s is not the formula", json_object_to_json_string(expression));
        }
        json_object_put(expression);
    }
}

TEST(narrow_variables) {
    compare("a local i16; b local u16; c local u8", true);
}

TEST(wide_variables) {
    compare("a local i32; b local u32; c local i64; d local u64", false);
}

TEST(a_sum_that_no_type_holds_has_no_expression) {
    Analysis *analysis = fixture_bare_analysis("a local i64; b local i64");
    Term formula = term_le(term_scale(symbol_named(ROLE_VARIABLE, "a"), 2), symbol_named(ROLE_VARIABLE, "b"));
    assert_non_null(expression_of_formula(analysis, formula));
    analysis->language = &(Language){.widest = 64};
    assert_null(expression_of_formula(analysis, formula));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(narrow_variables),
        engine_test(wide_variables),
        engine_test(a_sum_that_no_type_holds_has_no_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
