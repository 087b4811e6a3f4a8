/* One look at a whole function before it is lowered, for the facts that do not depend on the order of its statements:
 * whose address is taken, where each register is assigned, and which object a pointer can point into. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static tree note_address(tree *node, int * /*walk_subtrees*/, void *data) {
    Survey *survey = (Survey *)((walk_stmt_info *)data)->info;
    if (TREE_CODE(*node) == ADDR_EXPR)
        survey->address_taken.insert(get_base_address(TREE_OPERAND(*node, 0)));
    return NULL_TREE;
}

/* An asm can keep the address of an operand that it gets in memory. */
static void note_asm(Survey &survey, gasm *statement) {
    for (unsigned i = 0; i < gimple_asm_noutputs(statement); i++) {
        tree output = TREE_VALUE(gimple_asm_output_op(statement, i));
        survey.definitions[output].push_back(statement);
        survey.address_taken.insert(get_base_address(output));
    }
    for (unsigned i = 0; i < gimple_asm_ninputs(statement); i++)
        survey.address_taken.insert(get_base_address(TREE_VALUE(gimple_asm_input_op(statement, i))));
}

static void note_statement(Survey &survey, gimple *statement) {
    walk_stmt_info walk = {};
    walk.info = &survey;
    walk_gimple_op(statement, note_address, &walk);

    tree target = gimple_get_lhs(statement);
    if (target && is_register(target))
        survey.definitions[target].push_back(statement);
    if (gasm *assembly = dyn_cast<gasm *>(statement))
        note_asm(survey, assembly);
}

/* GCC computes the operand of these builtins, and deletes that code once it has the answer. */
static bool only_inspects_operand(const gimple *statement) {
    return gimple_call_builtin_p(statement, BUILT_IN_CONSTANT_P) || asks_object_size(statement);
}

static tree note_register(tree *node, int * /*walk_subtrees*/, void *registers) {
    if (is_register(*node))
        ((std::vector<tree> *)registers)->push_back(*node);
    return NULL_TREE;
}

/* The tests of `?:`, `&&` and `||` that choose among a temporary's definitions. An expression's blocks are numbered in
 * order, so going back from the last of them ends in the one where it starts. */
static void note_choices(const std::vector<gimple *> &definitions, std::vector<tree> &registers) {
    std::map<int, basic_block> open;
    for (gimple *statement : definitions)
        open[gimple_bb(statement)->index] = gimple_bb(statement);
    while (open.size() > 1) {
        basic_block last = open.rbegin()->second;
        open.erase(last->index);
        for (edge link : last->preds) {
            if (link->src->index >= last->index || link->src->index == ENTRY_BLOCK)
                continue;
            open[link->src->index] = link->src;
            if (gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_nondebug_bb(link->src))))
                registers.insert(registers.end(), {gimple_cond_lhs(test), gimple_cond_rhs(test)});
        }
    }
}

static void find_unevaluated(Survey &survey, std::vector<tree> pending) {
    while (!pending.empty()) {
        tree value = pending.back();
        pending.pop_back();
        auto found = survey.definitions.find(value);
        if (found == survey.definitions.end() || source_name(value) || !survey.unevaluated.insert(value).second)
            continue;
        for (gimple *statement : found->second) {
            for (unsigned i = 1; i < gimple_num_ops(statement); i++)
                walk_tree(gimple_op_ptr(statement, i), note_register, &pending, nullptr);
        }
        note_choices(found->second, pending);
    }
}

bool is_unevaluated(const Survey &survey, gimple *statement) {
    return survey.unevaluated.count(gimple_get_lhs(statement)) != 0 && !gimple_has_side_effects(statement);
}

gassign *only_definition(const Survey &survey, tree name) {
    auto found = survey.definitions.find(name);
    if (found == survey.definitions.end() || found->second.size() != 1 || TREE_CODE(name) == PARM_DECL)
        return nullptr;
    return dyn_cast<gassign *>(found->second[0]);
}

bool is_never_assigned(const Survey &survey, tree name) {
    return survey.definitions.count(name) == 0;
}

/* Null while nothing is known to flow into the pointer, and error_mark_node when it can point anywhere. */
static tree pointee_so_far(const Survey &survey, tree pointer) {
    if (!POINTER_TYPE_P(TREE_TYPE(pointer)))
        return error_mark_node;
    if (TREE_CODE(pointer) == ADDR_EXPR) {
        tree innermost = innermost_of(TREE_OPERAND(pointer, 0));
        if (TREE_CODE(innermost) == MEM_REF)
            return pointee_so_far(survey, TREE_OPERAND(innermost, 0));
        return is_distinct_object(innermost) ? innermost : error_mark_node;
    }
    if (!is_register(pointer) || TREE_CODE(pointer) == PARM_DECL || is_never_assigned(survey, pointer))
        return error_mark_node;
    auto found = survey.pointees.find(pointer);
    return found == survey.pointees.end() ? NULL_TREE : found->second;
}

static tree pointee_assigned_by(const Survey &survey, gimple *statement) {
    if (!is_gimple_assign(statement))
        return error_mark_node;
    bool keeps_object = gimple_assign_single_p(statement) || gimple_assign_cast_p(statement) ||
                        gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR;
    return keeps_object ? pointee_so_far(survey, gimple_assign_rhs1(statement)) : error_mark_node;
}

static void find_pointees(Survey &survey, const std::vector<gimple *> &pointer_definitions) {
    for (bool changed = true; changed;) {
        changed = false;
        for (gimple *statement : pointer_definitions) {
            tree incoming = pointee_assigned_by(survey, statement);
            tree &known = survey.pointees[gimple_get_lhs(statement)];
            if (!incoming || incoming == known || known == error_mark_node)
                continue;
            known = known ? error_mark_node : incoming;
            changed = true;
        }
    }
}

tree object_pointed_into(const Survey &survey, tree pointer) {
    tree object = pointee_so_far(survey, pointer);
    return object == error_mark_node ? NULL_TREE : object;
}

Survey survey_function(function *body) {
    Survey survey;
    std::vector<gimple *> pointer_definitions;
    std::vector<tree> inspected;
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, body) {
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            note_statement(survey, gsi_stmt(at));
            if (only_inspects_operand(gsi_stmt(at)) && gimple_call_num_args(gsi_stmt(at)) > 0)
                inspected.push_back(gimple_call_arg(gsi_stmt(at), 0));
            tree target = gimple_get_lhs(gsi_stmt(at));
            if (target && is_register(target) && POINTER_TYPE_P(TREE_TYPE(target)))
                pointer_definitions.push_back(gsi_stmt(at));
        }
    }
    for (const auto &entry : survey.definitions) {
        for (gimple *statement : entry.second) {
            if (gimple_code(statement) == GIMPLE_ASM)
                survey.pointees[entry.first] = error_mark_node;
        }
    }
    find_pointees(survey, pointer_definitions);
    find_unevaluated(survey, inspected);
    return survey;
}

} // namespace holdfast
