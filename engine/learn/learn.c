/* Calls the learners, and passes on what they propose. */
#include "engine/learn/examples.h"

void learners_propose(Analysis *analysis, const Learner *learners) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        for (const Learner *learner = learners; learner->name && analysis->loops[loop].iteration; learner++) {
            if (analysis_uses(analysis, learner->name))
                learner->propose(analysis, loop);
        }
    }
}

void propose_if_allowed(Analysis *analysis, int loop, Term formula) {
    if (examples_allow(analysis->loops[loop].examples, formula))
        lemma_propose(analysis, loop, formula);
}
