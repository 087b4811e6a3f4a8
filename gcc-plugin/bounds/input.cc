/* `read(fd, p, n)` with too large an n does no harm while the input is short, and nothing tells beforehand how long
 * that is. So such a call is given a block that is large enough, and what it wrote is checked before it is copied back:
 *
 *     target = n > room ? copy_of(p) : p;
 *     got = read(fd, target, n);
 *     if (target != p) { check(got <= room); memcpy(p, target, room); free(target); }
 */
#include "gcc-plugin/bounds/test.h"

#include "gcc-plugin/inject/generic.h"

namespace holdfast {

struct Detour {
    gcall *input;
    tree allocate, release, measure;
    tree buffer, target;
    Extent extent;
    tree room, length;
};

static tree kept(Test &test, tree value) {
    tree variable = create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    silence(variable);
    append(test.cursor, gimple_build_assign(variable, value_of(test, value)));
    return variable;
}

/* `asm("" : "+r"(value))`. GCC may find that only an absurd length takes the detour, and would warn of that malloc. */
static tree opaque(Test &test, tree value) {
    tree result = create_tmp_reg(TREE_TYPE(value));
    vec<tree, va_gc> *inputs = nullptr, *outputs = nullptr;
    vec_safe_push(outputs, build_tree_list(build_tree_list(NULL_TREE, build_string(sizeof "=r", "=r")), result));
    vec_safe_push(inputs, build_tree_list(build_tree_list(NULL_TREE, build_string(sizeof "0", "0")), value));
    append(test.cursor, gimple_build_asm_vec("", inputs, outputs, nullptr, nullptr));
    return result;
}

static void copy_bytes(Test &test, tree target, tree source, tree count) {
    value_of(test, build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3, target, source, count));
}

/* A length that cannot even be allocated is a negative one gone wrong. */
static void take_detour(Test test, Detour &detour, Extent extent) {
    detour.buffer = kept(test, test.need.subject);
    detour.target = kept(test, detour.buffer);
    detour.extent = {kept(test, extent.back), kept(test, extent.size)};
    detour.room = kept(test, less(detour.extent.size, detour.extent.back));
    detour.length = kept(test, test.need.length);
    pass_unless(test, compare(GT_EXPR, detour.length, detour.room));
    for (tree function : {detour.allocate, detour.release, detour.measure})
        pass_unless(test, compare(NE_EXPR, function, null_pointer_node));
    tree allocation = call(detour.allocate, {opaque(test, detour.length)});
    tree block = value_of(test, fold_convert(TREE_TYPE(detour.target), allocation));

    Test refusal = test;
    refusal.passed = new_block_after(test.cursor.block);
    test.cursor.block = refusal.passed;
    pass_unless(refusal, compare(EQ_EXPR, block, null_pointer_node));
    refusal.passed = test.passed;
    fail_with_bytes(refusal, detour.extent, detour.length);

    copy_bytes(test, block, detour.buffer, detour.room);
    append(test.cursor, gimple_build_assign(detour.target, block));
    pass(test);
}

static tree bytes_written(Test &test, const Detour &detour, tree result) {
    if (test.need.rule == RULE_LINE) {
        pass_unless(test, compare(NE_EXPR, result, null_pointer_node));
        tree letters = as_size(call(detour.measure, {detour.target, detour.length}));
        return size_binop(PLUS_EXPR, letters, size_one_node);
    }
    if (test.need.rule == RULE_ELEMENTS)
        return size_binop(MULT_EXPR, as_size(result), as_size(gimple_call_arg(detour.input, 1)));
    pass_unless(test, compare(GE_EXPR, as_signed(result), size_zero_node));
    tree bytes = size_binop(PLUS_EXPR, as_size(result), size_int(test.need.rule == RULE_TEXT));
    return size_binop(MIN_EXPR, bytes, detour.length);
}

static void check_written(Test test, const Detour &detour, tree result) {
    pass_unless(test, compare(NE_EXPR, detour.target, detour.buffer));
    tree written = value_of(test, bytes_written(test, detour, result));
    pass_unless(test, compare(GT_EXPR, written, detour.room));
    fail_with_bytes(test, detour.extent, written);
}

static void leave_detour(Test test, const Detour &detour, tree result) {
    pass_unless(test, compare(NE_EXPR, detour.target, detour.buffer));
    copy_bytes(test, detour.buffer, detour.target, detour.room);
    if (test.need.rule == RULE_LINE) {
        tree line = fold_build3(COND_EXPR, TREE_TYPE(result), compare(NE_EXPR, result, null_pointer_node),
                                detour.buffer, result);
        append(test.cursor, gimple_build_assign(result, value_of(test, line)));
    }
    value_of(test, call(detour.release, {detour.target}));
    pass(test);
}

void test_input(const Bounds &bounds, Injection &injection, const Need &need, Extent extent) {
    Detour detour = {};
    detour.input = as_a<gcall *>(need.statement);
    tree type = gimple_call_return_type(detour.input);
    bool is_expected = need.rule == RULE_LINE ? POINTER_TYPE_P(type) : INTEGRAL_TYPE_P(type);
    /* A call that two extents bound can take only one detour. */
    bool has_detour = gimple_call_arg(detour.input, need.position) != need.subject;
    if (has_detour || injection.traps || stmt_ends_bb_p(detour.input) || !is_expected)
        return;
    detour.allocate = library_function(BUILT_IN_MALLOC, "malloc");
    detour.release = library_function(BUILT_IN_FREE, "free");
    detour.measure = library_function(BUILT_IN_STRNLEN, "strnlen");
    if (!detour.allocate || !detour.release || !detour.measure)
        return;

    tree result = create_tmp_reg(TYPE_MAIN_VARIANT(type));
    tree assigned = gimple_call_lhs(detour.input);
    gimple *end = assigned ? gimple_build_assign(assigned, result) : gimple_build_nop();
    gimple_set_location(end, gimple_location(detour.input));
    gimple_call_set_lhs(detour.input, result);
    gimple_stmt_iterator at = gsi_for_stmt(detour.input);
    gsi_insert_after(&at, end, GSI_SAME_STMT);

    take_detour(begin_test(bounds, injection, need, detour.input), detour, extent);
    gimple_call_set_arg(detour.input, need.position, detour.target);
    check_written(begin_test(bounds, injection, need, end), detour, result);
    leave_detour(begin_test(bounds, injection, need, end), detour, result);
}

} // namespace holdfast
