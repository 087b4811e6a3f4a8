/* InvWeaver's delayed filtering and LimICE's reserve: a dropped candidate that no example contradicts is retried, since
 * what it lacked may have been proved since, at this loop or a neighbour. */
#include "engine/learn/examples.h"

enum { MAX_RETRIED = 120 };

static void retry(Analysis *analysis, int loop, bool only_scalars) {
    LoopFacts *facts = &analysis->loops[loop];
    TermList reserve = facts->reserve;
    facts->reserve = (TermList){0};
    int retried = 0;
    EACH(formula, reserve) {
        /* Quantified ones are kept, so that the array learner does not guess them again. */
        if (term_has_role(*formula, ROLE_BOUND) || (only_scalars && term_reads_elements(*formula)))
            PUSH(facts->reserve, *formula);
        else if (retried < MAX_RETRIED && !term_is_table(*formula) && examples_allow(facts->examples, *formula))
            retried += lemma_propose(analysis, loop, *formula);
    }
}

void learn_from_reserve(Analysis *analysis, int loop) {
    retry(analysis, loop, false);
}

void learn_scalars_from_reserve(Analysis *analysis, int loop) {
    retry(analysis, loop, true);
}
