/* The functions of a project, and which of them a call reaches. */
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

Node *node_with_symbol(const Project *project, const char *symbol) {
    Node *node = table_find(&project->symbols, symbol_key(symbol));
    return node && strcmp(node->function->symbol, symbol) == 0 ? node : NULL;
}

/* A project may build several programs, each with a `usage` of its own. A call from a third file then reaches neither.
 */
Node *node_called(const Project *project, const Statement *call) {
    const Unit *unit = node_of(project, call->site.function)->function->unit;
    Node *found = NULL;
    int count = 0;
    for (Node *node = call->callee ? node_with_symbol(project, call->callee) : NULL; node; node = node->namesake) {
        const Function *function = node->function;
        if (function->unit == unit)
            return node;
        count += !function->is_static;
        found = function->is_static ? found : node;
    }
    return count == 1 ? found : NULL;
}

bool call_is_defined_elsewhere(const Project *project, const Statement *call) {
    const Unit *unit = node_of(project, call->site.function)->function->unit;
    for (Node *node = call->callee ? node_with_symbol(project, call->callee) : NULL; node; node = node->namesake) {
        if (node->function->unit != unit && !node->function->is_static)
            return true;
    }
    return false;
}

bool call_is_defined(const Project *project, const Statement *call) {
    return node_called(project, call) || call_is_defined_elsewhere(project, call);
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

void node_add(Project *project, Node *node, Function *function) {
    *node = (Node){function, function->addressed, .is_assigned = NEW(bool, function->addressed->variables.count)};
    table_slot(&project->node_of, (uint64_t)(uintptr_t)function->original)->item = node;
    TableSlot *slot = table_slot(&project->symbols, symbol_key(function->symbol));
    node->namesake = node_with_symbol(project, function->symbol);
    slot->item = node;
}

bool unit_is_in_sight(const Unit *unit) {
    EACH(function, unit->functions) {
        if (function->skipped)
            return false;
    }
    return !unit->omits_functions;
}
