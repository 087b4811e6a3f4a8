/* What a function assumes at its entry, such as a type's invariant, is often kept by its loops too. */
#include "engine/learn/learn.h"

enum { LARGEST_ASSUMPTION = 30 };

static Term as_variable(Term x, void *analysis) {
    return x->role == ROLE_INITIAL ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable) : NULL;
}

static bool changes_in_loop(const Analysis *analysis, int loop, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (bits_has(analysis->flow->loops.at[loop].written, (*symbol)->variable))
            return true;
    }
    return false;
}

void learn_assumptions(Analysis *analysis, int loop) {
    for (const Path *path = analysis->graph->loops[loop].head.path; path; path = path->parent) {
        Term assumed = path->condition;
        if (path->is_assumption && assumed->roles == 1U << ROLE_INITIAL && term_size(assumed) <= LARGEST_ASSUMPTION &&
            changes_in_loop(analysis, loop, assumed))
            lemma_propose(analysis, loop, term_rewrite(assumed, as_variable, analysis));
    }
}
