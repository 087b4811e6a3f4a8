/* A test in every iteration stops vectorisation. But in
 *
 *     for (; i < n; i++)
 *         p[2 * i + k] = 0;
 *
 * every iteration makes the access, nothing else ends the loop, and the place moves by a constant stride. So tests of
 * the first and the last place, before the loop, fail exactly when one inside it would. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

struct CountedLoop {
    const class loop *loop = nullptr; /* null when it is not of that kind */
    std::map<tree, unsigned> assignments;
    tree counter = NULL_TREE;
    tree runs = NULL_TREE, steps = NULL_TREE;
    edge entry = nullptr;
    gimple *anchor = nullptr; /* on the entry, once a guard stands there */
};

/* A value as the first iteration has it, and what each further one adds. Null when it changes in another way. */
struct Linear {
    tree first = NULL_TREE;
    HOST_WIDE_INT stride = 0;
};

static const HOST_WIDE_INT LONGEST_STRIDE = 1 << 20;

static bool is_inside(const CountedLoop &counted, const gimple *statement) {
    return gimple_bb(statement) && flow_bb_inside_loop_p(counted.loop, gimple_bb(statement));
}

/* What wraps at the width of an address does no harm, since the access wraps likewise. */
static bool keeps_stride(tree type) {
    return INTEGRAL_TYPE_P(type) && (TYPE_OVERFLOW_UNDEFINED(type) || TYPE_PRECISION(type) == TYPE_PRECISION(sizetype));
}

static Linear linear_form(const CountedLoop &counted, tree value);

static Linear converted(const CountedLoop &counted, tree type, tree value) {
    Linear form = linear_form(counted, value);
    tree from = TREE_TYPE(value);
    if (!form.first || !INTEGRAL_TYPE_P(type) || !INTEGRAL_TYPE_P(from))
        return {};
    bool keeps_value = TYPE_PRECISION(from) < TYPE_PRECISION(type) && (TYPE_UNSIGNED(from) || !TYPE_UNSIGNED(type));
    bool is_address_wide = TYPE_PRECISION(type) == TYPE_PRECISION(sizetype);
    if (form.stride != 0 && !keeps_value && !is_address_wide)
        return {};
    return {fold_convert(type, form.first), form.stride};
}

static HOST_WIDE_INT small_factor(tree value) {
    HOST_WIDE_INT factor = TREE_CODE(value) == INTEGER_CST ? signed_bytes(TREE_INT_CST_LOW(value)) : 0;
    return absu_hwi(factor) <= LONGEST_STRIDE ? factor : 0;
}

static Linear combined(const CountedLoop &counted, tree_code code, tree type, tree first, tree second) {
    Linear left = linear_form(counted, first);
    Linear right = linear_form(counted, second);
    if (!left.first || !right.first || !INTEGRAL_TYPE_P(type))
        return {};
    Linear form = {fold_build2(code, type, left.first, right.first), 0};
    if (left.stride == 0 && right.stride == 0)
        return form;
    if (code == PLUS_EXPR || code == MINUS_EXPR)
        form.stride = code == PLUS_EXPR ? left.stride + right.stride : left.stride - right.stride;
    else if (code == MULT_EXPR)
        form.stride = left.stride * small_factor(second);
    return form.stride != 0 && absu_hwi(form.stride) <= LONGEST_STRIDE && keeps_stride(type) ? form : Linear();
}

/* The assignment to one of GCC's temporaries, if it stands in the loop. */
static gassign *inner_definition(const CountedLoop &counted, tree value) {
    bool is_inner = TREE_CODE(value) == SSA_NAME && is_inside(counted, SSA_NAME_DEF_STMT(value));
    return is_inner ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
}

static Linear linear_form(const CountedLoop &counted, tree value) {
    if (value == counted.counter)
        return {value, 1};
    if (TREE_CODE(value) == INTEGER_CST || (is_register(value) && counted.assignments.count(value) == 0))
        return {value, 0};
    if (CONVERT_EXPR_P(value))
        return converted(counted, TREE_TYPE(value), TREE_OPERAND(value, 0));
    if (BINARY_CLASS_P(value))
        return combined(counted, TREE_CODE(value), TREE_TYPE(value), TREE_OPERAND(value, 0), TREE_OPERAND(value, 1));
    const gassign *definition = inner_definition(counted, value);
    if (!definition)
        return {};
    tree_code code = gimple_assign_rhs_code(definition);
    tree operand = gimple_assign_rhs1(definition);
    if (CONVERT_EXPR_CODE_P(code) || (gimple_assign_single_p(definition) && is_register(operand)))
        return converted(counted, TREE_TYPE(value), operand);
    if (TREE_CODE_CLASS(code) == tcc_binary)
        return combined(counted, code, TREE_TYPE(value), operand, gimple_assign_rhs2(definition));
    return {};
}

/* Whether each iteration is certain to come to its end. Notes the registers that the loop assigns. */
static bool runs_straight(CountedLoop &counted, basic_block block) {
    for (edge outgoing : block->succs) {
        if ((outgoing->flags & EDGE_COMPLEX) ||
            ((outgoing->flags & EDGE_DFS_BACK) && outgoing->dest != counted.loop->header))
            return false;
    }
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
        gimple *statement = gsi_stmt(at);
        if (is_gimple_call(statement) || is_a<gasm *>(statement) || gimple_has_volatile_ops(statement))
            return false;
        if (tree target = gimple_get_lhs(statement))
            counted.assignments[target]++;
    }
    return true;
}

/* The variable that the loop's last statement increments, if nothing else assigns it. */
static tree counter_of(const CountedLoop &counted) {
    const gassign *last = safe_dyn_cast<gassign *>(gsi_stmt(gsi_last_nondebug_bb(counted.loop->latch)));
    if (!last || gimple_assign_rhs_code(last) != PLUS_EXPR || !integer_onep(gimple_assign_rhs2(last)))
        return NULL_TREE;
    tree counter = gimple_assign_lhs(last);
    bool fits = TYPE_PRECISION(TREE_TYPE(counter)) <= TYPE_PRECISION(sizetype);
    return fits && gimple_assign_rhs1(last) == counter && counted.assignments.at(counter) == 1 ? counter : NULL_TREE;
}

static bool read_test(CountedLoop &counted, edge exit) {
    const gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_nondebug_bb(exit->src)));
    if (!test || !(exit->flags & EDGE_FALSE_VALUE))
        return false;
    bool is_swapped = gimple_cond_rhs(test) == counted.counter;
    tree_code code = is_swapped ? swap_tree_comparison(gimple_cond_code(test)) : gimple_cond_code(test);
    Linear bound = linear_form(counted, is_swapped ? gimple_cond_lhs(test) : gimple_cond_rhs(test));
    if ((!is_swapped && gimple_cond_lhs(test) != counted.counter) || !bound.first || bound.stride != 0 ||
        (code != LT_EXPR && code != LE_EXPR))
        return false;
    counted.runs = fold_build2(code, boolean_type_node, counted.counter, bound.first);
    tree distance = size_binop(MINUS_EXPR, as_size(bound.first), as_size(counted.counter));
    counted.steps = size_binop(MINUS_EXPR, distance, size_int(code == LT_EXPR));
    return true;
}

static CountedLoop as_counted(const class loop *loop) {
    CountedLoop counted;
    counted.loop = loop;
    if (!loop_outer(loop) || loop->inner || !loop->latch || EDGE_COUNT(loop->header->preds) != 2)
        return {};
    basic_block *body = get_loop_body(loop);
    std::vector<basic_block> blocks(body, body + loop->num_nodes);
    free(body);
    std::vector<edge> exits;
    for (basic_block block : blocks) {
        if (!runs_straight(counted, block))
            return {};
        for (edge outgoing : block->succs) {
            if (!flow_bb_inside_loop_p(loop, outgoing->dest))
                exits.push_back(outgoing);
        }
    }
    counted.entry = EDGE_PRED(loop->header, EDGE_PRED(loop->header, 0)->src == loop->latch ? 1 : 0);
    counted.counter = counter_of(counted);
    bool is_tested_first = exits.size() == 1 && exits[0]->src == loop->header;
    bool is_counted = is_tested_first && counted.counter && read_test(counted, exits[0]);
    return is_counted && !(counted.entry->flags & EDGE_COMPLEX) ? counted : CountedLoop();
}

/* `p[i]` is `t = p + i; *t`. The address is put in terms of p, whose shadows the loop leaves alone. */
static Address from_outside(const CountedLoop &counted, Address address) {
    while (gassign *definition = address.pointer ? inner_definition(counted, address.pointer) : nullptr) {
        Source source = source_of(definition);
        if (source.kind != SOURCE_ADDRESS || (!source.address.pointer && !source.address.object))
            break;
        source.address.offset = size_binop(PLUS_EXPR, source.address.offset, address.offset);
        address = source.address;
    }
    return address;
}

static bool try_to_hoist(const CountedLoop &counted, Guard &guard) {
    basic_block block = gimple_bb(guard.need.statement);
    if (block == counted.loop->header || !dominated_by_p(CDI_DOMINATORS, counted.loop->latch, block))
        return false;
    Address address = from_outside(counted, guard.need.address);
    Linear offset = linear_form(counted, address.offset);
    if (!offset.first || (address.pointer && counted.assignments.count(address.pointer) != 0))
        return false;
    address.offset = offset.first;
    guard.need.address = address;
    guard.runs = counted.runs;
    guard.steps = counted.steps;
    guard.stride = offset.stride;
    return true;
}

static gimple *anchor_of(CountedLoop &counted) {
    if (!counted.anchor) {
        counted.anchor = gimple_build_nop();
        gimple_stmt_iterator start = gsi_start_bb(split_edge(counted.entry));
        gsi_insert_after(&start, counted.anchor, GSI_NEW_STMT);
    }
    return counted.anchor;
}

void hoist_guards(std::vector<Guard> &guards) {
    if (guards.empty() || !current_loops || number_of_loops(cfun) <= 1)
        return;
    calculate_dominance_info(CDI_DOMINATORS);
    if (loops_state_satisfies_p(LOOPS_NEED_FIXUP))
        fix_loop_structure(nullptr);
    mark_dfs_back_edges();
    std::map<const class loop *, CountedLoop> loops;
    std::vector<std::pair<Guard *, CountedLoop *>> hoisted;
    for (Guard &guard : guards) {
        const class loop *loop = gimple_bb(guard.before)->loop_father;
        if (loops.count(loop) == 0)
            loops[loop] = as_counted(loop);
        if (loops[loop].loop && try_to_hoist(loops[loop], guard))
            hoisted.emplace_back(&guard, &loops[loop]);
    }
    free_dominance_info(CDI_DOMINATORS);
    for (const auto &entry : hoisted)
        entry.first->before = anchor_of(*entry.second);
}

} // namespace holdfast
