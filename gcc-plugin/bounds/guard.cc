/* Compiles one need into a test, and the report of its failure. */
#include "gcc-plugin/bounds/test.h"

#include "gcc-plugin/inject/generic.h"
#include "gcc-plugin/lower/lower.h"

#include <internal-fn.h>

namespace holdfast {

/* People count elements, where the access is to one. */
static void fail_at(Test &test, tree position, tree size) {
    const Need &need = test.need;
    bool is_element = TREE_CODE(need.subject) == MEM_REF ||
                      (TREE_CODE(need.subject) == ARRAY_REF && !handled_component_p(TREE_OPERAND(need.subject, 0)));
    if (need.rule == RULE_INDEX) {
        fail(test, {{"index", as_signed(position)}, {"size", size}});
    } else if (need.rule == RULE_VALUE && is_element) {
        tree index = size_binop(FLOOR_DIV_EXPR, as_signed(position), as_signed(need.length));
        fail(test, {{"index", index}, {"size", size_binop(TRUNC_DIV_EXPR, size, need.length)}});
    } else {
        fail_with_bytes(test, {position, size}, need.length);
    }
}

static tree advanced(tree position, tree steps, HOST_WIDE_INT stride) {
    return size_binop(PLUS_EXPR, position, size_binop(MULT_EXPR, steps, as_size(ssize_int(stride))));
}

/* A loop's first position outside the limit, if it gets that far, and otherwise its last. Steps are compared, not
 * positions, since those could wrap back inside. */
static tree worst_position(Test &test, const Guard &guard, tree first, tree limit) {
    tree ahead = guard.stride > 0 ? size_binop(MINUS_EXPR, size_binop(MINUS_EXPR, limit, size_one_node), first) : first;
    tree steps_inside = size_binop(TRUNC_DIV_EXPR, ahead, size_int(absu_hwi(guard.stride)));
    tree steps = size_binop(MIN_EXPR, guard.steps, size_binop(PLUS_EXPR, steps_inside, size_one_node));
    tree last = value_of(test, advanced(first, steps, guard.stride));
    return value_of(test, fold_build3(COND_EXPR, sizetype, compare(LT_EXPR, first, limit), last, first));
}

static void test_position(Test &test, const Guard &guard, Extent extent) {
    const Need &need = test.need;
    if (need.rule == RULE_INDEX)
        extent = {need.address.offset, need.length};
    if (guard.runs)
        pass_unless(test, guard.runs);
    tree spare = need.rule == RULE_INDEX ? size_zero_node : size_binop(MINUS_EXPR, need.length, size_one_node);
    tree limit = value_of(test, less(extent.size, spare));
    tree position = value_of(test, extent.back);
    if (guard.stride != 0)
        position = worst_position(test, guard, position, limit);
    pass_unless(test, compare(GE_EXPR, position, limit));
    fail_at(test, position, extent.size);
}

static tree string_length(Test &test, tree measure, tree string, tree most) {
    if (const char *literal = c_getstr(string))
        return size_binop(MIN_EXPR, size_int(strlen(literal)), most);
    return value_of(test, as_size(call(measure, {string, most})));
}

static tree printed_length(Test &test, tree print) {
    std::vector<tree> arguments = {build_zero_cst(build_pointer_type(char_type_node)), build_zero_cst(size_type_node)};
    for (unsigned i = test.need.position; i < gimple_call_num_args(test.need.statement); i++)
        arguments.push_back(gimple_call_arg(test.need.statement, i));
    return as_size(value_of(test, build_call_array(integer_type_node, print, (int)arguments.size(), arguments.data())));
}

/* How many bytes the call will touch, with the zero. What it takes to find that out is skipped where it cannot matter.
 */
static tree measure_call(Test &test, tree measure, Extent extent, tree room) {
    const Need &need = test.need;
    tree any_length = as_size(TYPE_MAX_VALUE(ssizetype));
    pass_unless(test, compare(NE_EXPR, extent.size, unknown_extent().size));
    if (need.rule == RULE_FORMAT && need.length)
        pass_unless(test, compare(GT_EXPR, need.length, room));
    HOST_WIDE_INT longest = need.rule == RULE_FORMAT ? longest_output(c_getstr(need.source)) : -1;
    if (longest >= 0)
        pass_unless(test, compare(LT_EXPR, room, size_int(longest)));
    if (need.rule != RULE_COPY || !c_getstr(need.source))
        pass_unless(test, compare(NE_EXPR, measure, null_pointer_node));

    tree letters = size_zero_node;
    if (need.rule == RULE_STRING || need.rule == RULE_APPEND)
        letters = string_length(test, measure, need.subject, room);
    if (need.rule == RULE_COPY || need.rule == RULE_APPEND)
        letters = size_binop(PLUS_EXPR, letters,
                             string_length(test, measure, need.source, need.length ? need.length : any_length));
    if (need.rule == RULE_FORMAT)
        letters = printed_length(test, measure);
    tree bytes = size_binop(PLUS_EXPR, letters, size_one_node);
    return need.rule == RULE_FORMAT && need.length ? size_binop(MIN_EXPR, bytes, need.length) : bytes;
}

static void test_call(Test &test, Extent extent, tree measure) {
    tree position = value_of(test, extent.back);
    tree room = value_of(test, less(extent.size, position));
    tree length = value_of(test, measure ? measure_call(test, measure, extent, room) : test.need.length);
    pass_unless(test, compare(GT_EXPR, length, room));
    fail_with_bytes(test, {position, extent.size}, length);
}

/* Under _FORTIFY_SOURCE the real call stands in an inline wrapper, where its warnings cannot be silenced. GCC would
 * copy it into the path of a failed check, and warn of that copy; but it copies no path through this marker. */
static void keep_paths_joined(gimple *statement) {
    const cgraph_node *callee = cgraph_node::get(gimple_call_fndecl(statement));
    if (!callee || !callee->definition)
        return;
    gcall *marker = gimple_build_call_internal(IFN_UNIQUE, 1, build_int_cst(integer_type_node, IFN_UNIQUE_UNSPEC));
    gimple_call_set_ctrl_altering(marker, true);
    append({nullptr, split_edge(split_before(statement)), gimple_location(statement), NULL_TREE}, marker);
}

void emit_guard(const Bounds &bounds, Injection &injection, const Guard &guard, Extent extent) {
    const Need &need = guard.need;
    if (is_input(need.rule)) {
        test_input(bounds, injection, need, extent);
        return;
    }
    bool is_measured = need.rule != RULE_INDEX && need.rule != RULE_VALUE && need.rule != RULE_BYTES;
    tree measure = NULL_TREE;
    if (is_measured && !injection.traps)
        measure = need.rule == RULE_FORMAT ? library_function(BUILT_IN_SNPRINTF, "snprintf")
                                           : library_function(BUILT_IN_STRNLEN, "strnlen");
    if (is_measured && !measure)
        return;
    Test test = begin_test(bounds, injection, need, guard.before);
    if (need.rule == RULE_INDEX || need.rule == RULE_VALUE)
        test_position(test, guard, extent);
    else
        test_call(test, extent, measure);
    bool has_length = need.rule == RULE_BYTES || (need.rule == RULE_FORMAT && need.length);
    if (has_length)
        keep_paths_joined(need.statement);
}

} // namespace holdfast
