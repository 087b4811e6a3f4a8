/* GCC's headers, in the order that they need, and the few places where its versions differ. */
#ifndef HOLDFAST_PLUGIN_COMPAT_H
#define HOLDFAST_PLUGIN_COMPAT_H

/* GCC poisons names that other libraries use, so those come first. */
#include <algorithm>
#include <json-c/json.h>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

// clang-format off
#include <gcc-plugin.h>
#include <tree.h>
#include <basic-block.h>
#include <tree-ssa-alias.h>
#include <gimple-expr.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <gimple-fold.h>
#include <gimple-walk.h>
#include <stringpool.h>
#include <attribs.h>
#include <alias.h>
#include <cfganal.h>
#include <cfgcleanup.h>
#include <cfghooks.h>
#include <cfgloop.h>
#include <cgraph.h>
#include <diagnostic.h>
#include <fold-const.h>
#include <gimplify.h>
#include <langhooks.h>
#include <stor-layout.h>
#include <tree-cfg.h>
#include <tree-iterator.h>
#include <tree-pretty-print.h>
#include <varasm.h>
// clang-format on

#include <bversion.h>

namespace holdfast {

inline bool linker_may_replace(cgraph_node *node) {
#if BUILDING_GCC_MAJOR >= 12
    return decl_replaceable_p(node->decl, node->semantic_interposition);
#else
    return decl_replaceable_p(node->decl);
#endif
}

/* When a program defines `malloc`, GCC keeps the place of the declaration in <stdlib.h>. The body's brace is the
 * program's own. */
inline location_t place_of_function(tree decl) {
    const function *body = DECL_STRUCT_FUNCTION(decl);
    bool is_misplaced = DECL_IN_SYSTEM_HEADER(decl) && body && body->function_start_locus != UNKNOWN_LOCATION;
    return is_misplaced ? body->function_start_locus : DECL_SOURCE_LOCATION(decl);
}

inline bool is_system_function(tree decl) {
    return in_system_header_at(place_of_function(decl));
}

inline bool asks_object_size(const gimple *statement) {
#if BUILDING_GCC_MAJOR >= 12
    if (gimple_call_builtin_p(statement, BUILT_IN_DYNAMIC_OBJECT_SIZE))
        return true;
#endif
    return gimple_call_builtin_p(statement, BUILT_IN_OBJECT_SIZE);
}

/* From version 13 on, GCC moves the condition of `__attribute__((assume(…)))` into a function of its own. */
inline bool is_assumption(const function *body) {
#if BUILDING_GCC_MAJOR >= 13
    return body && body->assume_function;
#else
    (void)body;
    return false;
#endif
}

/* Such a function is the first argument of this call, and the others are its own. */
inline bool states_assumption(const gimple *statement) {
#if BUILDING_GCC_MAJOR >= 13
    return gimple_call_internal_p(statement, IFN_ASSUME);
#else
    (void)statement;
    return false;
#endif
}

/* The call gives its first argument, a field with `counted_by`. The second points at the count. */
inline bool marks_counted_field(const gimple *statement) {
#if BUILDING_GCC_MAJOR >= 15
    return gimple_call_internal_p(statement, IFN_ACCESS_WITH_SIZE);
#else
    (void)statement;
    return false;
#endif
}

/* Without optimisation GCC drops all but the simplest assumptions, just after parsing. So for `prove`, a function with
 * one counts as optimised, though no other flag changes. */
inline void keep_assumptions(tree function_decl) {
#if BUILDING_GCC_MAJOR >= 13
    auto find = [](tree *node, int * /*descend*/, void * /*data*/) {
        bool is_found = TREE_CODE(*node) == CALL_EXPR && !CALL_EXPR_FN(*node) && CALL_EXPR_IFN(*node) == IFN_ASSUME;
        return is_found ? *node : NULL_TREE;
    };
    if (optimize || !walk_tree_without_duplicates(&DECL_SAVED_TREE(function_decl), find, nullptr))
        return;
    optimize = 1;
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(function_decl) = build_optimization_node(&global_options, &global_options_set);
    optimize = 0;
#else
    (void)function_decl;
#endif
}

inline void silence(gimple *statement) {
#if BUILDING_GCC_MAJOR >= 12
    suppress_warning(statement);
#else
    gimple_set_no_warning(statement, true);
#endif
}

inline void silence(tree node) {
#if BUILDING_GCC_MAJOR >= 12
    suppress_warning(node);
#else
    TREE_NO_WARNING(node) = 1;
#endif
}

/* Of a statement or a tree: no warning that it leaves its object. Before version 12 that silences all others too. */
template <typename Node> void silence_bounds(Node node) {
#if BUILDING_GCC_MAJOR >= 12
    suppress_warning(node, OPT_Wstringop_overflow_);
#else
    silence(node);
#endif
}

/* Switches -Werror, and returns how it was. */
inline bool set_warnings_are_errors(bool value) {
#if BUILDING_GCC_MAJOR >= 14
    bool previous = global_dc->warning_as_error_requested_p();
    global_dc->set_warning_as_error_requested(value);
#else
    bool previous = global_dc->warning_as_error_requested;
    global_dc->warning_as_error_requested = value;
#endif
    return previous;
}

inline bool &warns_in_system_headers() {
#if BUILDING_GCC_MAJOR >= 14
    return global_dc->m_warn_system_headers;
#else
    return global_dc->dc_warn_system_headers;
#endif
}

} // namespace holdfast

#endif
