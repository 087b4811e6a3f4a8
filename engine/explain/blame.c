/* Picks the value that an open obligation most likely hangs on. One that comes from nowhere goes before one that a loop
 * changes, and that before one that a caller gives. */
#include "engine/explain/abduce.h"

static int rank_of(const Analysis *analysis, Term symbol) {
    if (symbol->variable == NONE)
        return 0;
    if (variable_ghost(analysis_variable(analysis, symbol->variable)))
        return 4;
    if (symbol->role == ROLE_FRESH || symbol->is_array)
        return 3;
    return symbol->role == ROLE_HEAD ? 2 : 1;
}

Blame blame(const Analysis *analysis, const Obligation *obligation) {
    const Path *path;
    if (!obligation)
        return (Blame){ROLE_NONE, NONE, .head = NONE};
    TermList symbols = term_collect(analysis_without_slack(analysis, obligation_goal(obligation, &path)), TERM_SYMBOL);
    Term worst = NULL;
    EACH(symbol, symbols) {
        bool is_address =
            (*symbol)->variable != NONE && analysis_variable(analysis, (*symbol)->variable)->kind == VARIABLE_ADDRESS;
        if (!is_address && rank_of(analysis, *symbol) > 0 &&
            (!worst || rank_of(analysis, *symbol) > rank_of(analysis, worst)))
            worst = *symbol;
    }
    if (!worst)
        return (Blame){ROLE_NONE, NONE, .head = NONE};
    Blame found = {worst->role, worst->variable, .head = NONE};
    for (int loop = 0; worst->role == ROLE_HEAD && loop < analysis->flow->loops.count; loop++) {
        if (term_list_find(analysis->graph->loops[loop].changed, worst) == NONE)
            continue;
        found.head = analysis->flow->loops.at[loop].head;
        EACH(exit, analysis->flow->loops.at[loop].exits)
            found.is_tested_first |= exit->from == found.head;
    }
    return found;
}
