/* A function's list of clauses: which ones it takes, and who must establish them. */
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
        alike += (*known)->is_customary == clause.is_customary;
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

/* A public function takes its type's invariant for granted. Before that becomes an assert, it must be known that no
 * function of the project makes the call while it has the object half changed. */
bool clause_is_checked_in(const Project *project, const Clause *clause, const Node *caller, const Statement *call) {
    if (!project->presumes_nothing || clause->is_postcondition || !clause->invariant)
        return clause_is_checked_at_calls(clause);
    int object = call && clause->subject < call->operands.count ? call->operands.at[clause->subject].variable : NONE;
    bool is_own = object >= 0 && object < caller->addressed->variables.count &&
                  caller->addressed->variables.at[object].kind == VARIABLE_PARAMETER;
    return clause_is_checked_at_calls(clause) || !call || is_own ||
           fields_meet(project, clause->invariant->fields, caller->stores);
}

bool clause_binds_runs(const Clause *clause) {
    const Node *node = clause->node;
    if (clause->is_postcondition || clause->holds[TRUST_ALL])
        return !clause->is_postcondition;
    bool is_called_from_elsewhere = false;
    EACH(caller, node->callers)
        is_called_from_elsewhere |= (*caller)->function->unit != node->function->unit;
    return clause->source == SOURCE_CALLERS && is_called_from_elsewhere &&
           node->function->unit->language.pointer_arithmetic;
}
