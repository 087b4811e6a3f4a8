/* The steps that put a check before each access that is not proved, and whose extent is certain. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

#include <flags.h>

namespace holdfast {

std::vector<gimple *> statements_of(const cgraph_node *node) {
    std::vector<gimple *> statements;
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, DECL_STRUCT_FUNCTION(node->decl)) {
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
            statements.push_back(gsi_stmt(at));
    }
    return statements;
}

/* Code that reads past an object on purpose, such as a word at a time, says so for the sanitizers' sake. */
static bool declines_checks(tree decl) {
    tree attribute = lookup_attribute("no_sanitize", DECL_ATTRIBUTES(decl));
    unsigned related = SANITIZE_ADDRESS | SANITIZE_BOUNDS | SANITIZE_OBJECT_SIZE;
    return attribute && (tree_to_uhwi(TREE_VALUE(attribute)) & related) != 0;
}

/* Only what the program itself evaluates gets a uid. */
static void number_statements(const cgraph_node *node, unsigned &count) {
    Survey survey = survey_function(DECL_STRUCT_FUNCTION(node->decl));
    for (gimple *statement : statements_of(node))
        gimple_set_uid(statement, is_unevaluated(survey, statement) ? 0 : ++count);
}

/* GCC computes `__builtin_constant_p(f(i))` and deletes that code later. A check in a pure `f` would outlive it. */
static std::set<const cgraph_node *> called_in_vain(const std::vector<cgraph_node *> &functions) {
    std::vector<const cgraph_node *> pending;
    for (const cgraph_node *node : functions) {
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee) {
            if (gimple_uid(call->call_stmt) == 0)
                pending.push_back(call->callee);
        }
    }
    std::set<const cgraph_node *> called;
    while (!pending.empty()) {
        const cgraph_node *node = pending.back();
        pending.pop_back();
        if (!called.insert(node).second)
            continue;
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
            pending.push_back(call->callee);
    }
    return called;
}

Bounds survey_accesses(const Unit &unit, const Plan &plan, const Settings *settings) {
    Bounds bounds;
    bounds.settings = settings;
    if (settings_list_has(settings, "without", "accesses"))
        return bounds;
    unsigned count = 0;
    for (const cgraph_node *node : unit.lowered)
        number_statements(node, count);
    std::set<const cgraph_node *> inspected = called_in_vain(unit.lowered);
    for (cgraph_node *node : unit.lowered) {
        if (!declines_checks(node->decl) && inspected.count(node) == 0)
            bounds.functions.push_back(node);
    }
    for (const Function &function : unit.functions)
        note_verdicts(bounds.verdicts, function, plan.proved);
    bounds.keeps_blocks = functions_that_keep_blocks(bounds.functions);
    bounds.flow.trusts_heap = may_trust_heap();
    return bounds;
}

/* A failed check may go on, and GCC would warn of the accesses on that path as if the program had it. It keeps its
 * warnings about what is constant in the source. */
static void excuse_accesses(gimple *statement) {
    for (const Need &need : needs_of(Verdicts(), statement)) {
        bool is_computed = need.address.pointer || !TREE_CONSTANT(need.address.offset);
        if (need.rule != RULE_VALUE && need.length && (is_computed || !TREE_CONSTANT(need.length)))
            silence_bounds(statement);
        if (need.rule != RULE_VALUE || !is_computed)
            continue;
        silence_bounds(statement);
        for (tree part = need.subject; REFERENCE_CLASS_P(part); part = TREE_OPERAND(part, 0))
            silence_bounds(part);
    }
}

static void check_function(const Bounds &bounds, Injection &injection, cgraph_node *node) {
    begin_changes(node);
    std::vector<gimple *> statements = statements_of(node);
    std::vector<Guard> guards;
    for (gimple *statement : statements) {
        for (const Need &need : needs_of(bounds.verdicts, statement)) {
            if (needs_check(bounds.flow, need))
                guards.push_back({need, statement});
        }
    }
    if (!guards.empty())
        std::for_each(statements.begin(), statements.end(), excuse_accesses);
    hoist_guards(guards);
    Shadows shadows = shadows_of_parameters(bounds);
    for (const Guard &guard : guards)
        emit_guard(bounds, injection, guard, extent_at(bounds, shadows, guard.need.address));
    bool has_shadows = maintain_shadows(bounds, shadows, statements_of(node));
    if (has_shadows || !guards.empty())
        end_changes(node);
    else
        pop_cfun();
}

void check_accesses(Bounds &bounds, Injection &injection) {
    copy_functions(bounds);
    for (cgraph_node *node : bounds.functions)
        check_function(bounds, injection, node);
}

} // namespace holdfast
