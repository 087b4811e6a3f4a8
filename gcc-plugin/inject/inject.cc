/* Puts a plan's checks into their functions. Each point gets an edge of its own, on which the entry values are saved
 * first and the checks follow in the plan's order. */
#include "gcc-plugin/inject/inject.h"

#include "gcc-plugin/bounds/bounds.h"

#include <opts.h>
#include <toplev.h>

namespace holdfast {

/* A check that should only log cannot do so without a C library, and must not stop the program instead. */
static const char CANNOT_LOG[] = "freestanding code cannot log a failure";
static const char CANNOT_EVALUATE[] = "it cannot be evaluated safely at its place";

/* For each point, the edge on which the next piece of code goes. */
typedef std::map<std::pair<int, int>, edge> Anchors;

static edge edge_at(const Function &function, Point point) {
    return find_edge(function.blocks[point.from].source, function.blocks[point.to].source);
}

static void list_nodes(Expression &expression, std::vector<Expression *> &nodes) {
    nodes.push_back(&expression);
    if (expression.form == FORM_ENTRY)
        return;
    for (Expression &part : expression.parts)
        list_nodes(part, nodes);
}

/* The nodes that are evaluated at the check's own points; what is under `entry` is not. */
static std::vector<Expression *> nodes_of(Check &check) {
    std::vector<Expression *> nodes;
    list_nodes(check.condition, nodes);
    for (Value &value : check.values)
        list_nodes(value.number, nodes);
    return nodes;
}

static bool can_evaluate(const Check &check, const std::vector<Expression *> &nodes, Point point) {
    if (point.to != NONE && (edge_at(*check.function, point)->flags & EDGE_COMPLEX))
        return false;
    for (const Expression *node : nodes) {
        if (needs_unset_temporary(*check.function, node->variable, point))
            return false;
        /* This would call the compiler's support library, which the program may not link. */
        if ((node->code == TRUNC_DIV_EXPR || node->code == TRUNC_MOD_EXPR) && node->type.bits > BITS_PER_WORD)
            return false;
    }
    return true;
}

static bool can_evaluate(const Check &check, const Formula &formula) {
    const Function &function = *check.function;
    int variable = formula.variable;
    if (check.slot->before && needs_unset_temporary(function, variable, check.slot->before))
        return false;
    for (Point point : check.points) {
        if (needs_unset_temporary(function, variable, point))
            return false;
    }
    for (const Formula &part : formula.parts) {
        if (!can_evaluate(check, part))
            return false;
    }
    return true;
}

static void drop_unusable_points(Check &check) {
    std::vector<Expression *> nodes = nodes_of(check);
    std::vector<Expression *> entry_nodes;
    for (Expression *node : nodes) {
        if (node->form == FORM_ENTRY)
            list_nodes(node->parts[0], entry_nodes);
    }
    std::vector<Point> usable;
    for (Point point : check.points) {
        if (can_evaluate(check, nodes, point))
            usable.push_back(point);
    }
    for (Point entry : check.entries) {
        if (!can_evaluate(check, entry_nodes, entry))
            usable.clear();
    }
    check.points = usable;
    for (greturn *exit : check.returns) {
        for (const Expression *node : nodes) {
            if (needs_unset_temporary(*check.function, node->variable, exit))
                return check.returns.clear();
        }
    }
}

/* Edges come first: they are found by their blocks, and splitting a block moves its outgoing edges. */
static Anchors make_anchors(const Function &function, const std::vector<Check *> &checks) {
    Anchors anchors;
    for (const Check *check : checks) {
        for (Point point : check->points)
            anchors[{point.from, point.to}] = nullptr;
        for (Point point : check->entries)
            anchors[{point.from, point.to}] = nullptr;
    }
    for (auto &anchor : anchors) {
        if (anchor.first.second != NONE)
            anchor.second = single_succ_edge(split_edge(edge_at(function, {anchor.first.first, anchor.first.second})));
    }
    for (auto &anchor : anchors) {
        if (anchor.first.second == NONE)
            anchor.second = split_block_after_labels(function.blocks[anchor.first.first].source);
    }
    return anchors;
}

/* An empty block at the point, after all that has been put there. */
static Cursor open_block(const Check &check, Anchors &anchors, Point point) {
    edge &anchor = anchors[{point.from, point.to}];
    basic_block block = split_edge(anchor);
    anchor = single_succ_edge(block);
    location_t location = check.slot && check.slot->before ? gimple_location(check.slot->before) : UNKNOWN_LOCATION;
    return Cursor{check.function, block, location ? location : check.function->blocks[check.head].end_location,
                  NULL_TREE};
}

static void save_entry_values(Check &check, Anchors &anchors) {
    for (Expression *node : nodes_of(check)) {
        if (node->form != FORM_ENTRY)
            continue;
        node->value = create_tmp_reg(unsigned_type_of(node->type));
        silence(node->value);
        for (Point entry : check.entries) {
            Cursor cursor = open_block(check, anchors, entry);
            append(cursor, gimple_build_assign(node->value, evaluate(cursor, node->parts[0])));
        }
    }
}

size_t add_site(Injection &injection, const Check &check) {
    injection.sites.push_back(check);
    return injection.sites.size() - 1;
}

void emit_failure(Injection &injection, const Cursor &cursor, size_t site, const std::vector<tree> &values,
                  basic_block after) {
    if (injection.traps) {
        gcall *trap = gimple_build_call(builtin_decl_explicit(BUILT_IN_TRAP), 0);
        gimple_call_set_ctrl_altering(trap, true);
        append(cursor, trap);
        return;
    }
    if (!injection.handler.decl)
        declare_handler(injection.handler);
    auto_vec<tree> arguments;
    arguments.safe_push(site_of(injection.sites[site], injection.on_fail));
    arguments.safe_push(build_int_cst(unsigned_type_node, (HOST_WIDE_INT)site));
    for (size_t i = values.size(); i < injection.handler.value_count; i++)
        arguments.safe_push(build_zero_cst(long_long_unsigned_type_node));
    for (tree value : values)
        arguments.safe_push(value);
    append(cursor, gimple_build_call_vec(injection.handler.decl, arguments));
    make_edge(cursor.block, after, EDGE_FALLTHRU);
}

static void inject_at(Injection &injection, const Check &check, size_t number, Anchors &anchors, Point point,
                      tree result = NULL_TREE) {
    Cursor test = open_block(check, anchors, point);
    test.result = result;
    basic_block after = open_block(check, anchors, point).block;
    if (check.condition.form == FORM_SWEEP)
        test.past = create_tmp_reg(exact_type_of(check.condition.type));
    Cursor failure = test;
    failure.block = new_block_after(test.block);
    remove_edge(single_succ_edge(test.block));
    if (check.slot)
        branch_on_formula(test, check.formula, after, failure.block);
    else
        branch_on(test, check.condition, after, failure.block);
    if (check.probe) {
        emit_probe(injection.tracers, failure, check, after);
        return;
    }

    std::vector<tree> values;
    for (size_t i = 0; i < check.values.size() && !injection.traps; i++)
        values.push_back(evaluate_for_display(failure, check.values[i].number));
    emit_failure(injection, failure, number, values, after);
}

edge split_before(gimple *statement) {
    gimple_stmt_iterator previous = gsi_for_stmt(statement);
    gsi_prev(&previous);
    if (gsi_end_p(previous))
        return split_block_after_labels(gimple_bb(statement));
    return split_block(gimple_bb(statement), gsi_stmt(previous));
}

static void repair_function() {
    delete_unreachable_blocks();
    if (current_loops) {
        calculate_dominance_info(CDI_DOMINATORS);
        fix_loop_structure(nullptr);
        free_dominance_info(CDI_DOMINATORS);
    }
    cgraph_edge::rebuild_edges();
}

/* Checks may make a function too large to inline, and so those that it is inlined into. -Winline would say so. */
static void excuse_from_inlining(const cgraph_node *node) {
    std::set<const cgraph_node *> seen = {node};
    std::vector<const cgraph_node *> pending = {node};
    while (!pending.empty()) {
        node = pending.back();
        pending.pop_back();
        DECL_NO_INLINE_WARNING_P(node->decl) = 1;
        for (const cgraph_edge *call = node->callers; call; call = call->next_caller) {
            if (seen.insert(call->caller).second)
                pending.push_back(call->caller);
        }
    }
}

void begin_changes(cgraph_node *node) {
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    gimple_register_cfg_hooks();
    free_dominance_info(CDI_DOMINATORS);
    free_dominance_info(CDI_POST_DOMINATORS);
}

void end_changes(cgraph_node *node) {
    repair_function();
    pop_cfun();
    if (warn_inline)
        excuse_from_inlining(node);
}

static void inject_into(Injection &injection, const Function &function, std::vector<Check> &all) {
    std::vector<Check *> checks;
    for (Check &check : all) {
        if (check.function == &function)
            checks.push_back(&check);
    }
    begin_changes(function.node);
    Anchors anchors = make_anchors(function, checks);
    for (Check *check : checks)
        save_entry_values(*check, anchors);
    for (const Check *check : checks) {
        for (Point point : check->points)
            inject_at(injection, *check, check - all.data(), anchors, point);
        if (check->slot && check->slot->before) {
            anchors[{NONE, NONE}] = split_before(check->slot->before);
            inject_at(injection, *check, check - all.data(), anchors, Point());
        }
        for (greturn *exit : check->returns) {
            anchors[{NONE, NONE}] = split_before(exit);
            inject_at(injection, *check, check - all.data(), anchors, Point(), gimple_return_retval(exit));
        }
    }
    end_changes(function.node);
}

/* The flag itself belongs to the C front end, which lto1 lacks though it loads the plugin too. */
static bool is_freestanding() {
    bool freestanding = false;
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        const cl_decoded_option &option = save_decoded_options[i];
        if (option.opt_index == OPT_ffreestanding || option.opt_index == OPT_fhosted)
            freestanding = (option.opt_index == OPT_ffreestanding) == (option.value != 0);
    }
    return freestanding;
}

std::vector<Omission> foreseen_omissions(const Settings *settings) {
    std::vector<Omission> omissions = {{"role", "return", RESULTS_ARE_NOT_CHECKED}};
    for (const char *grade : {"proved", "necessary"}) {
        if (is_freestanding() && only_logs(grade, settings_text(settings, "on-fail")))
            omissions.push_back({"grade", grade, CANNOT_LOG});
    }
    return omissions;
}

void inject_checks(const Unit &unit, Plan &plan, const Settings *settings) {
    Injection injection;
    injection.on_fail = settings_text(settings, "on-fail");
    injection.traps = is_freestanding();
    std::vector<Check> checks;
    for (Check &check : plan.checks) {
        if (!check.slot)
            drop_unusable_points(check);
        bool is_usable =
            check.slot ? can_evaluate(check, check.formula) : !check.points.empty() || !check.returns.empty();
        if (!is_usable)
            plan.left_out[check.result] = CANNOT_EVALUATE;
        else if (injection.traps && (check.probe || only_logs(check.grade, injection.on_fail)))
            plan.left_out[check.result] = CANNOT_LOG;
        else
            checks.push_back(check);
    }
    injection.sites = checks;
    injection.handler.value_count = ACCESS_VALUES;
    for (const Check &check : checks)
        injection.handler.value_count = MAX(injection.handler.value_count, check.probe ? 0 : check.values.size());
    Bounds bounds = survey_accesses(unit, plan, settings);

    std::set<const Function *> done;
    for (const Check &check : checks) {
        if (done.insert(check.function).second)
            inject_into(injection, *check.function, checks);
    }
    if (!injection.traps || !only_logs("necessary", injection.on_fail))
        check_accesses(bounds, injection);
    if (injection.handler.decl)
        define_handler(injection.handler, injection.sites);
    if (!injection.tracers.paces.empty())
        define_tracers(injection.tracers, plan.trace);
}

} // namespace holdfast
