/* Extents pass between the functions of a file as further parameters. Other files and debuggers call a function as it
 * was declared, so a private copy gets those parameters, and this file's calls go to the copy. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

#include <tree-inline.h>

namespace holdfast {

/* Where the original must stay too, its body is compiled twice. */
static const size_t MOST_STATEMENTS_TWICE = 400;

/* One that reaches very many others is taken to be, so that a file's cost does not grow as the square of its size. */
bool is_in_cycle(cgraph_node *node, bool counts_itself) {
    static const size_t MOST_REACHED = 512;
    std::set<const cgraph_node *> seen;
    std::vector<const cgraph_node *> pending = {node};
    while (!pending.empty()) {
        if (seen.size() > MOST_REACHED)
            return true;
        const cgraph_node *caller = pending.back();
        pending.pop_back();
        for (const cgraph_edge *call = caller->callees; call; call = call->next_callee) {
            if (call->callee == node && (counts_itself || caller != node))
                return true;
            if (call->callee != node && seen.insert(call->callee).second)
                pending.push_back(call->callee);
        }
    }
    return false;
}

static bool original_stays(const cgraph_node *node) {
    return TREE_PUBLIC(node->decl) || node->address_taken || DECL_PRESERVE_P(node->decl);
}

static bool has_matching_calls(const cgraph_node *node) {
    for (const cgraph_edge *call = node->callers; call; call = call->next_caller) {
        if (gimple_call_num_args(call->call_stmt) != (unsigned)list_length(DECL_ARGUMENTS(node->decl)) ||
            !types_compatible_p(gimple_call_fntype(call->call_stmt), TREE_TYPE(node->decl)))
            return false;
    }
    return node->callers != nullptr;
}

/* Functions that call each other may rely on tail calls, and GCC makes none that needs more stack for its arguments. */
static bool may_copy(cgraph_node *node) {
    tree decl = node->decl;
    tree type = TREE_TYPE(decl);
    if (!prototype_p(type) || stdarg_p(type) || !has_matching_calls(node) || linker_may_replace(node))
        return false;
    if (decl_function_context(decl) || node->get_section() || MAIN_NAME_P(DECL_NAME(decl)) ||
        !tree_versionable_function_p(decl))
        return false;
    if (original_stays(node) && statements_of(node).size() > MOST_STATEMENTS_TWICE)
        return false;
    return !is_in_cycle(node, false);
}

static bool is_tracked_parameter(const Flow &flow, tree parameter) {
    int holder = is_register(parameter) ? tracked_holder(flow, parameter) : NONE;
    return holder != NONE && flow.holders[holder].demand == DEMAND_FROM_CALLERS;
}

static bool passes_extent(const Flow &flow, const gcall *call) {
    tree callee = gimple_call_fndecl(call);
    tree result = gimple_call_lhs(call);
    if (result && is_register(result) && tracked_holder(flow, result) != NONE && tracked_holder(flow, callee) != NONE)
        return true;
    unsigned position = 0;
    for (tree parameter = DECL_ARGUMENTS(callee); parameter; parameter = DECL_CHAIN(parameter), position++) {
        if (!is_tracked_parameter(flow, parameter))
            continue;
        Address address = address_in(gimple_call_arg(call, position));
        if (address.object || tracked_holder(flow, address.pointer) != NONE)
            return true;
    }
    return false;
}

/* By uid, so that the same calls are found in the copies. */
static std::set<unsigned> calls_with_extents(const Bounds &bounds, const std::set<tree> &open, std::set<tree> &wanted) {
    std::set<unsigned> calls;
    for (const cgraph_node *node : bounds.functions) {
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
            if (open.count(call->callee->decl) == 0 || !passes_extent(bounds.flow, call->call_stmt))
                continue;
            calls.insert(gimple_uid(call->call_stmt));
            wanted.insert(call->callee->decl);
        }
    }
    return calls;
}

/* All calls of a static function go to its copy, so that GCC drops the original. */
static void redirect_calls(cgraph_node *node, const std::map<tree, cgraph_node *> &copies,
                           const std::set<unsigned> &calls) {
    for (cgraph_edge *call = node->callees; call; call = call->next_callee) {
        auto copy = copies.find(call->callee->decl);
        unsigned uid = gimple_uid(call->call_stmt);
        if (copy == copies.end() || uid == 0 || (original_stays(call->callee) && calls.count(uid) == 0))
            continue;
        gimple_call_set_fndecl(call->call_stmt, copy->second->decl);
        call->redirect_callee(copy->second);
    }
}

static tree add_parameter(tree function, tree type) {
    tree parameter = build_decl(DECL_SOURCE_LOCATION(function), PARM_DECL, NULL_TREE, type);
    DECL_ARG_TYPE(parameter) = type;
    DECL_CONTEXT(parameter) = function;
    DECL_ARTIFICIAL(parameter) = DECL_IGNORED_P(parameter) = TREE_USED(parameter) = 1;
    DECL_ARGUMENTS(function) = chainon(DECL_ARGUMENTS(function), parameter);

    std::vector<tree> types;
    for (tree item = TYPE_ARG_TYPES(TREE_TYPE(function)); !VOID_TYPE_P(TREE_VALUE(item)); item = TREE_CHAIN(item))
        types.push_back(TREE_VALUE(item));
    types.push_back(type);
    tree wider = build_function_type_array(TREE_TYPE(TREE_TYPE(function)), (int)types.size(), types.data());
    TREE_TYPE(function) = build_type_attribute_variant(wider, TYPE_ATTRIBUTES(TREE_TYPE(function)));
    return parameter;
}

static Signature widen_signature(const Flow &flow, tree function) {
    Signature signature;
    unsigned position = 0;
    for (tree parameter = DECL_ARGUMENTS(function); parameter; parameter = DECL_CHAIN(parameter), position++) {
        if (is_tracked_parameter(flow, parameter))
            signature.positions.push_back(position);
    }
    for (size_t i = 0; i < signature.positions.size(); i++) {
        tree back = add_parameter(function, sizetype);
        signature.shadows.push_back({back, add_parameter(function, sizetype)});
    }
    if (tracked_holder(flow, function) != NONE)
        signature.result = add_parameter(function, build_pointer_type(sizetype));
    return signature;
}

/* The flow is found twice: as if every function could be given extents, and then for the copies that this calls for. */
void copy_functions(Bounds &bounds) {
    std::set<tree> open, wanted;
    for (cgraph_node *node : bounds.functions) {
        if (may_copy(node))
            open.insert(node->decl);
    }
    bounds.flow = find_flow(bounds, open);
    std::set<unsigned> calls = calls_with_extents(bounds, open, wanted);
    open.clear();
    std::map<tree, cgraph_node *> copies;
    for (cgraph_node *node : std::vector<cgraph_node *>(bounds.functions)) {
        if (wanted.count(node->decl) == 0)
            continue;
        cgraph_node *copy = node->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr, nullptr, "bounded");
        copies[node->decl] = copy;
        open.insert(copy->decl);
        bounds.functions.push_back(copy);
    }
    for (cgraph_node *node : bounds.functions)
        redirect_calls(node, copies, calls);
    bounds.flow = find_flow(bounds, open);
    for (const cgraph_node *node : bounds.functions) {
        if (open.count(node->decl) != 0)
            bounds.copies[node->decl] = widen_signature(bounds.flow, node->decl);
    }
}

} // namespace holdfast
