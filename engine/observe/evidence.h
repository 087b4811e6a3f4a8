/* A tally, read with the meaning of its values. */
#ifndef HOLDFAST_ENGINE_OBSERVE_EVIDENCE_H
#define HOLDFAST_ENGINE_OBSERVE_EVIDENCE_H

#include "engine/learn/examples.h"
#include "engine/observe/subject.h"

typedef struct {
    const Watch *watch;
    uint64_t visits;
    IntervalList *classes; /* of each value; none for one that may have wrapped */
    Examples examples;
} Evidence;

Evidence evidence_of(const Watch *watch, const Tally *tally);
/* Whether some visit is known to have broken it. */
bool evidence_refutes(const Evidence *evidence, Term formula);
/* How many different values the rows give it. */
int evidence_variety(const Evidence *evidence, Term x);

/* propose.c: facts that held at every visit, and too often for chance. */
TermList facts_propose(const Evidence *evidence, const Beliefs *beliefs);

#endif
