/* The call graph, and who can call each function. */
#include "engine/project/private.h"

#include <string.h>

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
                statement->op == OP_CALL && may_be_replaced && call_is_defined_elsewhere(project, statement);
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
    for (Node *node = node_with_symbol(project, caller->function->symbol); node; node = node->namesake)
        node->is_overridden |= node != caller && node->function->replaceable && !caller->function->is_static;
    TextList replaced = caller->addressed->overrides;
    UNSHARE(replaced);
    if (caller->addressed->replaces)
        PUSH(replaced, caller->addressed->replaces);
    EACH(symbol, replaced) {
        for (Node *node = node_with_symbol(project, *symbol); node; node = node->namesake)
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

/* In a whole program, only the entry and what escapes are called by code that is not in sight. */
void project_close_around(Project *project, UnitList linked, const Function *entry) {
    bool is_in_sight = true;
    EACH(unit, linked)
        is_in_sight &= unit_is_in_sight(*unit);
    Node *node = project->nodes.at;
    EACH(unit, linked) {
        EACH(function, (*unit)->functions) {
            node->is_root = function == entry;
            node->is_public = node->is_root || function->escapes || !is_in_sight;
            node->is_main &= node->is_root;
            node->function->escapes |= function->escapes;
            project->entry = node->is_root ? node : project->entry;
            node++;
        }
    }
    bool *is_reached = NEW(bool, project->nodes.count);
    EACH(other, project->nodes) {
        if (other->is_public)
            mark_reached(project, other, is_reached);
    }
    EACH(other, project->nodes) {
        other->is_public |= !is_reached[other - project->nodes.at];
        other->outcome = is_reached[other - project->nodes.at] ? other->outcome : NULL;
    }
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
            node_add(project, &project->nodes.at[project->nodes.count++], function);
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
