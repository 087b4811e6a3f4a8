/* A function's list of clauses: adding and dropping. */
#include "engine/project/private.h"

#include <string.h>

/* Each is checked at every call or return, and most guesses are wrong. */
enum { MOST_CLAUSES = 24 };

Clause *clause_add(Project *project, Node *node, Clause clause) {
    int alike = 0;
    EACH(known, node->clauses) {
        if ((*known)->is_postcondition != clause.is_postcondition || (*known)->invariant != clause.invariant)
            continue;
        if ((*known)->source == clause.source && strcmp((*known)->predicate.key, clause.predicate.key) == 0)
            return NULL;
        alike++;
    }
    if (alike >= MOST_CLAUSES || node->function->skipped)
        return NULL;
    clause.node = node;
    clause.holds[TRUST_ALL] = true;
    Arena *outer = arena_switch(project->arena);
    Clause *added = arena_copy(NULL, &clause, sizeof clause);
    PUSH(node->clauses, added);
    arena_switch(outer);
    node->is_stale = true;
    return added;
}

bool clause_is_checked_at_calls(const Clause *clause) {
    return !clause->is_postcondition && (clause->source == SOURCE_CALLERS || !clause->node->is_public);
}

static void mark_callers(const Node *node) {
    EACH(caller, node->callers)
        (*caller)->is_stale = true;
}

void clause_drop(Project *project, Clause *clause, Trust trust) {
    if (!clause->holds[trust])
        return;
    clause->holds[trust] = false;
    if (clause->is_postcondition)
        mark_callers(clause->node);
    else
        clause->node->is_stale = true;
    if (trust == TRUST_ALL && clause->is_postcondition && clause->invariant && clause->invariant->holds[TRUST_ALL])
        invariant_note_break(project, clause->node, clause->invariant);
}

void invariant_drop(Project *project, TypeInvariant *invariant, Trust trust) {
    if (!invariant->holds[trust])
        return;
    invariant->holds[trust] = invariant->holds[TRUST_ALL] = false;
    EACH(node, project->nodes) {
        node->is_stale |= !invariant->type && node_names_any(project, node, invariant->fields);
        EACH(clause, node->clauses) {
            if ((*clause)->invariant == invariant && !(*clause)->holds[TRUST_NOTHING])
                clause_drop(project, *clause, TRUST_ALL);
        }
    }
}
