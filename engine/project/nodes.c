/* The call graph, and who can call each function. */
#include "engine/project/private.h"

#include "common/fnv.h"

#include <string.h>

static uint64_t symbol_key(const char *symbol) {
    return fnv_add(FNV_START, symbol, strlen(symbol));
}

/* All copies of a function share its body as the front end wrote it, which their statements' sites lead back to. */
Node *node_of(const Project *project, const Function *function) {
    return table_find(&project->node_of, (uint64_t)(uintptr_t)function->original);
}

static Node *first_with_symbol(const Project *project, const char *symbol) {
    Node *node = table_find(&project->symbols, symbol_key(symbol));
    return node && strcmp(node->function->symbol, symbol) == 0 ? node : NULL;
}

/* A project may build several programs, each with a `usage` of its own. A call from a third file then reaches neither.
 */
Node *node_called(const Project *project, const Statement *call) {
    const Unit *unit = node_of(project, call->site.function)->function->unit;
    Node *found = NULL;
    int count = 0;
    for (Node *node = call->callee ? first_with_symbol(project, call->callee) : NULL; node; node = node->namesake) {
        const Function *function = node->function;
        if (function->unit == unit)
            return node;
        count += !function->is_static;
        found = function->is_static ? found : node;
    }
    return count == 1 ? found : NULL;
}

static bool is_defined_elsewhere(const Project *project, const Statement *call) {
    const Unit *unit = node_of(project, call->site.function)->function->unit;
    for (Node *node = call->callee ? first_with_symbol(project, call->callee) : NULL; node; node = node->namesake) {
        if (node->function->unit != unit && !node->function->is_static)
            return true;
    }
    return false;
}

bool call_is_defined(const Project *project, const Statement *call) {
    return node_called(project, call) || is_defined_elsewhere(project, call);
}

Node *node_relied_on(const Project *project, const Statement *call, Trust trust) {
    Node *callee = call->op == OP_CALL ? node_called(project, call) : NULL;
    if (!callee || callee->function->skipped || callee->is_overridden)
        return NULL;
    return callee->function->replaceable && trust == TRUST_NOTHING ? NULL : callee;
}

const Variable *node_parameter(const Node *node, int position) {
    EACH(variable, node->addressed->variables) {
        if (variable->kind == VARIABLE_PARAMETER && variable->position == position)
            return variable;
    }
    return NULL;
}

const Variable *node_result(const Node *node) {
    EACH(block, node->addressed->blocks) {
        if (block->end == END_RETURN && block->operand.variable >= 0)
            return &node->addressed->variables.at[block->operand.variable];
    }
    return NULL;
}

const Flow *node_flow(const Project *project, const Node *node) {
    if (!node->flow) {
        Arena *outer = arena_switch(project->arena);
        project->nodes.at[node - project->nodes.at].flow = flow_find_loops(node->addressed);
        arena_switch(outer);
    }
    return node->flow;
}

bool node_has_other_caller(const Node *node) {
    return node->callers.count > 1 || (node->callers.count == 1 && node->callers.at[0] != node);
}

static void add_node(Project *project, Node *node, Function *function) {
    *node = (Node){function, function->addressed, .is_assigned = NEW(bool, function->addressed->variables.count)};
    table_slot(&project->node_of, (uint64_t)(uintptr_t)function->original)->item = node;
    TableSlot *slot = table_slot(&project->symbols, symbol_key(function->symbol));
    node->namesake = first_with_symbol(project, function->symbol);
    slot->item = node;
}

static void add_once(NodeList *list, Node *node) {
    EACH(known, *list) {
        if (*known == node)
            return;
    }
    PUSH(*list, node);
}

static void add_edges(Project *project, Node *caller) {
    EACH(block, caller->addressed->blocks) {
        EACH(statement, block->code) {
            if (statement->target != NONE)
                caller->is_assigned[statement->target] = true;
            Node *callee = statement->op == OP_CALL ? node_called(project, statement) : NULL;
            bool may_be_replaced = !callee || !callee->function->is_static;
            caller->leaves_unit |=
                statement->op == OP_CALL && may_be_replaced && is_defined_elsewhere(project, statement);
            if (!callee)
                continue;
            add_once(&caller->callees, callee);
            if (callee->callers.count == 0 || callee->callers.at[callee->callers.count - 1] != caller)
                PUSH(callee->callers, caller);
        }
    }
}

static void mark_overridden(Project *project, Node *caller) {
    if (caller->addressed->overrides.count > 0)
        PUSH(project->overriders, caller);
    for (Node *node = first_with_symbol(project, caller->function->symbol); node; node = node->namesake)
        node->is_overridden |= node != caller && node->function->replaceable && !caller->function->is_static;
    TextList replaced = caller->addressed->overrides;
    UNSHARE(replaced);
    if (caller->addressed->replaces)
        PUSH(replaced, caller->addressed->replaces);
    EACH(symbol, replaced) {
        for (Node *node = first_with_symbol(project, *symbol); node; node = node->namesake)
            node->is_overridden = true;
    }
}

static void mark_reached(const Project *project, const Node *node, bool *is_reached) {
    if (is_reached[node - project->nodes.at])
        return;
    is_reached[node - project->nodes.at] = true;
    EACH(callee, node->callees)
        mark_reached(project, *callee, is_reached);
}

static void spread_leaving_to_callers(const Node *node) {
    EACH(caller, node->callers) {
        if ((*caller)->leaves_unit)
            continue;
        (*caller)->leaves_unit = true;
        spread_leaving_to_callers(*caller);
    }
}

bool unit_is_in_sight(const Unit *unit) {
    EACH(function, unit->functions) {
        if (function->skipped)
            return false;
    }
    return !unit->omits_functions;
}

/* Of a private function that nothing calls, anything could be proved. So it counts as one that outsiders call. */
static void find_public(Project *project) {
    bool *is_reached = NEW(bool, project->nodes.count);
    bool is_in_sight = false;
    EACH(node, project->nodes) {
        const Function *function = node->function;
        is_in_sight = index_in_unit(function) == 0 ? unit_is_in_sight(function->unit) : is_in_sight;
        node->is_public = !function->is_static || function->escapes || !is_in_sight;
        node->is_root = !function->is_static && !function->is_internal;
        node->is_main = node->is_root && strcmp(function->symbol, "main") == 0 && node->callers.count == 0;
        if (node->is_public)
            mark_reached(project, node, is_reached);
    }
    for (int with_callers = 0; with_callers < 2; with_callers++) {
        EACH(node, project->nodes) {
            if (is_reached[node - project->nodes.at] || (node_has_other_caller(node) && !with_callers))
                continue;
            node->is_public = node->is_root = true;
            mark_reached(project, node, is_reached);
        }
    }
}

/* Functions that only call each other keep any precondition that they pass round, so that would explain bugs away. */
static void find_used(Project *project) {
    bool *is_reached = NEW(bool, project->nodes.count);
    EACH(node, project->nodes) {
        if (!node_has_other_caller(node))
            mark_reached(project, node, is_reached);
    }
    EACH(node, project->nodes)
        node->is_used = is_reached[node - project->nodes.at] && node_has_other_caller(node);
}

Project *project_open(Driver *driver, const Library *library, OutcomeList outcomes) {
    Project *project = NEW(Project, 1);
    *project = (Project){driver, library, arena_current(), .nodes.count = 0};
    project->symbols.arena = project->field_numbers.arena = project->node_of.arena = project->arena;
    int count = 0;
    EACH(unit, driver->program.units)
        count += (*unit)->functions.count;
    project->nodes.at = NEW(Node, count);
    EACH(unit, driver->program.units) {
        EACH(function, (*unit)->functions)
            add_node(project, &project->nodes.at[project->nodes.count++], function);
    }
    EACH(outcome, outcomes)
        node_of(project, outcome->function)->outcome = outcome;
    EACH(node, project->nodes)
        mark_overridden(project, node);
    EACH(node, project->nodes)
        links_resolve(project, node);
    EACH(node, project->nodes)
        add_edges(project, node);
    EACH(node, project->nodes) {
        if (node->leaves_unit)
            spread_leaving_to_callers(node);
    }
    find_public(project);
    find_used(project);
    return project;
}
