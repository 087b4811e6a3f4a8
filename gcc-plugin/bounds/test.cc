/* The parts that every check of an access is made of, and its message. */
#include "gcc-plugin/bounds/test.h"

#include "gcc-plugin/inject/generic.h"
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

Test begin_test(const Bounds &bounds, Injection &injection, const Need &need, gimple *before) {
    edge onward = split_before(before);
    basic_block passed = onward->dest;
    basic_block block = split_edge(onward);
    remove_edge(single_succ_edge(block));
    return {bounds, injection, need, {nullptr, block, gimple_location(need.statement), NULL_TREE}, passed};
}

tree value_of(Test &test, tree expression) {
    gimple_seq code = nullptr;
    tree value = computed(code, expression, test.cursor.location);
    gimple_stmt_iterator end = gsi_last_bb(test.cursor.block);
    gsi_insert_seq_after(&end, code, GSI_CONTINUE_LINKING);
    return value;
}

tree compare(tree_code code, tree left, tree right) {
    return fold_build2(code, boolean_type_node, left, fold_convert(TREE_TYPE(left), right));
}

void pass_unless(Test &test, tree condition) {
    bool is_comparison = COMPARISON_CLASS_P(condition);
    tree left = value_of(test, is_comparison ? TREE_OPERAND(condition, 0) : condition);
    tree right = is_comparison ? value_of(test, TREE_OPERAND(condition, 1)) : build_zero_cst(TREE_TYPE(left));
    append(test.cursor,
           gimple_build_cond(is_comparison ? TREE_CODE(condition) : NE_EXPR, left, right, NULL_TREE, NULL_TREE));
    basic_block next = new_block_after(test.cursor.block);
    make_edge(test.cursor.block, next, EDGE_TRUE_VALUE);
    make_edge(test.cursor.block, test.passed, EDGE_FALSE_VALUE);
    test.cursor.block = next;
}

static std::string place_of(const Test &test) {
    tree function = DECL_ORIGIN(cfun->decl);
    location_t location = test.cursor.location;
    expanded_location place = expand_location(LOCATION_LINE(location) ? location : place_of_function(function));
    char *file = settings_relative_path(test.bounds.settings,
                                        absolute_path(place.file ? place.file : main_input_filename).c_str());
    std::string where =
        std::string(file) + ":" + std::to_string(place.line) + ": " + IDENTIFIER_POINTER(DECL_NAME(function));
    free(file);
    /* The handler uses some control characters as markers. */
    std::replace_if(
        where.begin(), where.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    return where;
}

void fail(Test &test, const std::vector<Shown> &shown) {
    const Need &need = test.need;
    Check check;
    check.grade = "necessary";
    check.where = place_of(test);
    check.text = spell_expression(need.subject);
    if (need.rule != RULE_INDEX && need.rule != RULE_VALUE)
        check.text = std::string(library_name(need.statement)) + " at " + check.text;
    check.text += " is in bounds";
    std::vector<tree> values;
    for (const Shown &item : shown) {
        check.values.push_back({item.name, {}});
        check.values.back().number.type = type_of(TREE_TYPE(item.value));
        values.push_back(value_of(test, fold_convert(long_long_unsigned_type_node, item.value)));
    }
    emit_failure(test.injection, test.cursor, add_site(test.injection, check), values, test.passed);
}

void fail_with_bytes(Test &test, Extent extent, tree length) {
    fail(test, {{"offset", as_signed(extent.back)}, {"length", length}, {"size", extent.size}});
}

void pass(Test &test) {
    make_edge(test.cursor.block, test.passed, EDGE_FALLTHRU);
}

tree as_signed(tree number) {
    return fold_convert(ssizetype, number);
}

tree less(tree size, tree amount) {
    return size_binop(MINUS_EXPR, size, size_binop(MIN_EXPR, size, amount));
}

tree library_function(built_in_function which, const char *name) {
    const symtab_node *known = symtab_node::get_for_asmname(get_identifier(name));
    if (known && (TREE_CODE(known->decl) != FUNCTION_DECL || !DECL_EXTERNAL(known->decl)))
        return NULL_TREE;
    return optional_function(name, TREE_TYPE(builtin_decl_explicit(which)));
}

} // namespace holdfast
