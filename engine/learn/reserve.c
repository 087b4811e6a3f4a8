/* InvWeaver's delayed filtering and LimICE's reserve: a dropped candidate that no example contradicts is retried, since
 * what it lacked may have been proved since, at this loop or a neighbour. */
#include "engine/learn/examples.h"

enum { MAX_RETRIED = 120 };

void learn_from_reserve(Analysis *analysis, int loop) {
    LoopFacts *facts = &analysis->loops[loop];
    TermList reserve = facts->reserve;
    facts->reserve = (TermList){0};
    int retried = 0;
    EACH(formula, reserve) {
        if (term_has_role(*formula, ROLE_BOUND))
            PUSH(facts->reserve, *formula); /* kept, so that the array learner does not guess them again */
        else if (retried < MAX_RETRIED && examples_allow(facts->examples, *formula))
            retried += lemma_propose(analysis, loop, *formula);
    }
}
