/* Walks the file's functions, decides which can be lowered and which the engine needs, and says why the others are
 * skipped. */
#include "gcc-plugin/unit.h"

#include "gcc-plugin/exact/exact.h"
#include "gcc-plugin/linkage.h"
#include "gcc-plugin/source/source.h"

namespace holdfast {

/* Such functions run where a call to the failure handler is not safe. */
static const char *const FRAGILE_ATTRIBUTES[] = {"naked", "interrupt", "no_caller_saved_registers",
                                                 "no_stack_protector", "no_split_stack"};

static bool is_ifunc_resolver(cgraph_node *node) {
    ipa_ref *alias = nullptr;
    FOR_EACH_ALIAS(node, alias) {
        if (lookup_attribute("ifunc", DECL_ATTRIBUTES(alias->referring->decl)))
            return true;
    }
    return false;
}

static const char *reason_in_declaration(const Settings *settings, cgraph_node *node) {
    tree attributes = DECL_ATTRIBUTES(node->decl);
    if (lookup_attribute(SKIP_ATTRIBUTE, attributes))
        return "marked HOLDFAST_SKIP";
    const char *file = LOCATION_FILE(place_of_function(node->decl));
    if (!settings_wants_file(settings, main_input_filename) ||
        (file && strcmp(file, main_input_filename) != 0 && !settings_wants_file(settings, file)) ||
        !settings_wants_function(settings, IDENTIFIER_POINTER(DECL_NAME(node->decl))))
        return "excluded by the settings";
    if (DECL_EXTERNAL(node->decl))
        return "an inline definition of a function that is compiled elsewhere";
    for (const char *name : FRAGILE_ATTRIBUTES) {
        if (lookup_attribute(name, attributes))
            return "its attributes leave no safe way to report a failure";
    }
    if (is_ifunc_resolver(node))
        return "an ifunc resolver";
    if (node->parallelized_function || node->offloadable || cfun->has_simduid_loops || cfun->has_force_vectorize_loops)
        return "uses OpenMP";
    if (cfun->has_nonlocal_label)
        return "the target of a non-local goto";
    /* GCC rejects a transaction that can reach the failure handler. */
    if (flag_tm)
        return "compiled with -fgnu-tm";
    return cfun->can_throw_non_call_exceptions ? "compiled with -fnon-call-exceptions" : nullptr;
}

static const char *reason_in_statement(gimple *statement) {
    switch (gimple_code(statement)) {
    case GIMPLE_CALL:
        if ((gimple_call_flags(statement) & ECF_RETURNS_TWICE) ||
            gimple_call_builtin_p(statement, BUILT_IN_SETJMP_SETUP))
            return "calls setjmp or another function that returns twice";
        return nullptr;
    case GIMPLE_ASSIGN:
    case GIMPLE_ASM:
    case GIMPLE_COND:
    case GIMPLE_SWITCH:
    case GIMPLE_GOTO:
    case GIMPLE_RETURN:
    case GIMPLE_RESX:
    case GIMPLE_EH_DISPATCH:
    case GIMPLE_LABEL:
    case GIMPLE_DEBUG:
    case GIMPLE_PREDICT:
    case GIMPLE_NOP:
        return nullptr;
    default:
        return "uses a language extension that is not modelled";
    }
}

static int last_line_of(basic_block block) {
    for (gimple_stmt_iterator at = gsi_last_nondebug_bb(block); !gsi_end_p(at); gsi_prev_nondebug(&at)) {
        if (int line = LOCATION_LINE(gimple_location(gsi_stmt(at))))
            return line;
    }
    return LOCATION_LINE(place_of_function(cfun->decl));
}

/* Back edges also find the irreducible cycles that GCC does not list as loops. */
static bool is_cycle_head(basic_block block) {
    for (edge incoming : block->preds) {
        /* The edges that model a return from setjmp form no loop of the source. */
        if ((incoming->flags & EDGE_DFS_BACK) && !(cfun->calls_setjmp && (incoming->flags & EDGE_ABNORMAL)))
            return true;
    }
    return false;
}

static void scan_body(Function &function, const Settings *settings) {
    mark_dfs_back_edges();
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, cfun) {
        if (is_cycle_head(block))
            function.loop_lines.push_back(last_line_of(block));
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple *statement = gsi_stmt(at);
            if (!function.skipped)
                function.skipped = reason_in_statement(statement);
            if (is_failed_assert(settings, statement))
                function.assert_lines.push_back(LOCATION_LINE(gimple_location(statement)));
        }
    }
}

static void prepare_for_comparison(Function &function, const Settings *settings) {
    digest_function(function);
    if (!function.skipped)
        function.exact = print_exact_body(lower_exactly(settings), can_be_inlined());
}

static Function read_function(const Settings *settings, cgraph_node *node, Purpose purpose) {
    Function function;
    function.node = node;
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    function.skipped = reason_in_declaration(settings, node);
    scan_body(function, settings);
    if (!function.skipped) {
        function.assert_lines.clear(); /* they are in its body now */
        lower_function(function, settings);
    }
    if (purpose != FOR_BUILD)
        prepare_for_comparison(function, settings);
    /* A call through a pointer could report a failure from anywhere. */
    if (node->address_taken && reports_failed_assert(settings, node->decl))
        function.assert_lines.push_back(LOCATION_LINE(place_of_function(node->decl)));
    pop_cfun();
    return function;
}

static bool has_work(const Function &function) {
    for (const Block &block : function.blocks) {
        for (const Statement &statement : block.code) {
            if (statement.op == OP_CHECK)
                return true;
        }
    }
    return !function.loop_lines.empty() || !function.assert_lines.empty();
}

static bool states_only_assumption(const Function &function) {
    return is_assumption(DECL_STRUCT_FUNCTION(function.node->decl));
}

/* Counts the calls that the engine will see, from the functions that are kept for their own sake and from those that
 * they reach. */
static std::map<tree, unsigned> count_calls(const std::vector<Function> &functions, bool keep_all) {
    std::map<tree, const Function *> unvisited;
    std::vector<const Function *> pending;
    for (const Function &function : functions) {
        if (function.helper && (!keep_all || states_only_assumption(function)))
            unvisited[function.node->decl] = &function;
        else
            pending.push_back(&function);
    }
    std::map<tree, unsigned> calls;
    while (!pending.empty()) {
        const Function *caller = pending.back();
        pending.pop_back();
        for (const Block &block : caller->blocks) {
            for (const Statement &statement : block.code) {
                bool is_first_call = statement.callee && calls[statement.callee]++ == 0;
                if (is_first_call && unvisited.count(statement.callee) != 0)
                    pending.push_back(unvisited[statement.callee]);
            }
        }
    }
    return calls;
}

static bool runs_without_call(cgraph_node *node) {
    tree decl = node->decl;
    if (is_assumption(DECL_STRUCT_FUNCTION(decl)))
        return false;
    return node->address_taken || node->has_aliases_p() || DECL_PRESERVE_P(decl) || DECL_STATIC_CONSTRUCTOR(decl) ||
           DECL_STATIC_DESTRUCTOR(decl);
}

static unsigned count_callers(const cgraph_node *node) {
    unsigned count = 0;
    for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
        count++;
    return count;
}

/* The engine sees no call of these in this file, so it would not know that a body in another file runs. */
static void import_unseen_uses(Unit &unit, std::map<tree, unsigned> &calls) {
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION(node) {
        tree decl = node->decl;
        bool may_be_elsewhere = TREE_PUBLIC(decl) && (DECL_EXTERNAL(decl) || DECL_WEAK(decl));
        if (may_be_elsewhere && (node->address_taken || node->has_aliases_p() || count_callers(node) > calls[decl]))
            unit.imports.insert(std::string("&") + symbol_name(decl));
    }
}

/* With `handler = reach_error`, a call through the pointer reports a failure. Its definition would get an assert for
 * that, but where this file has none, the file's first function stands in. */
static void note_failures_through_pointers(const Settings *settings, Function &first) {
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION(node) {
        if (!node->definition && node->address_taken && reports_failed_assert(settings, node->decl))
            first.assert_lines.push_back(LOCATION_LINE(place_of_function(first.node->decl)));
    }
}

/* A function from a system header is left out, and each call of it may do anything. A whole program also needs those
 * that can run with no such call, like the constructor of a library that is all in one header. */
static bool belongs_in_unit(cgraph_node *node, bool keep_all) {
    tree decl = node->decl;
    if (!is_system_function(decl))
        return true;
    return keep_all && !DECL_EXTERNAL(decl) && (TREE_PUBLIC(decl) || runs_without_call(node));
}

static std::vector<cgraph_node *> functions_in_source_order(bool keep_all) {
    std::map<int, cgraph_node *> by_order;
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
        function *body = DECL_STRUCT_FUNCTION(node->decl);
        if (body && body->cfg && DECL_NAME(node->decl) && belongs_in_unit(node, keep_all))
            by_order[body->funcdef_no] = node;
    }
    std::vector<cgraph_node *> nodes;
    nodes.reserve(by_order.size());
    for (const auto &entry : by_order)
        nodes.push_back(entry.second);
    return nodes;
}

static std::string output_name(const Settings *settings) {
    std::string path = absolute_path(aux_base_name ? aux_base_name : main_input_filename) + ".o";
    char *relative = settings_relative_path(settings, path.c_str());
    path = relative;
    free(relative);
    return path;
}

/* Recording must not change the object, so a function that a plain build would not examine is still only a helper. */
static bool is_helper(const Function &function, Purpose purpose) {
    bool is_examined = purpose == FOR_PROOF || (has_work(function) && belongs_in_unit(function.node, false));
    return states_only_assumption(function) || !is_examined;
}

Unit collect_unit(const Settings *settings, Purpose purpose) {
    bool keep_all = purpose != FOR_BUILD;
    std::vector<Function> functions;
    for (cgraph_node *node : functions_in_source_order(keep_all)) {
        functions.push_back(read_function(settings, node, purpose));
        functions.back().helper = is_helper(functions.back(), purpose);
    }
    attach_sources(functions, settings);
    if (purpose == FOR_PROOF)
        find_ambiguous_names(functions);

    Unit unit;
    unit.is_for_model = settings_text(settings, "llm-model") != nullptr;
    unit.purpose = purpose;
    unit.file = absolute_path(main_input_filename);
    unit.output = output_name(settings);
    std::map<tree, unsigned> calls = count_calls(functions, keep_all);
    for (Function &function : functions) {
        tree decl = function.node->decl;
        if (!function.skipped && belongs_in_unit(function.node, false) && !states_only_assumption(function))
            unit.lowered.push_back(function.node);
        function.is_idle = keep_all && function.helper && !states_only_assumption(function);
        if (function.helper && !function.is_idle && calls[decl] == 0)
            continue;
        /* Where the engine could conclude that it sees every call, tell it of those that it does not. */
        bool has_unseen_caller = (keep_all || !TREE_PUBLIC(decl)) && count_callers(function.node) > calls[decl];
        function.escapes = has_unseen_caller || runs_without_call(function.node);
        if (keep_all && !reports_failed_assert(settings, decl)) {
            function.interposes = compiler_may_call(decl);
            function.escapes |= function.interposes || library_may_call(decl);
        }
        unit.functions.push_back(std::move(function));
    }
    if (keep_all) {
        list_linkage(unit);
        unit.data = digests_of_data();
        unit.layouts = layouts_of_fields();
        import_unseen_uses(unit, calls);
        if (!unit.functions.empty())
            note_failures_through_pointers(settings, unit.functions.front());
    }
    return unit;
}

} // namespace holdfast
