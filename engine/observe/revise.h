/* From a function's traces and its old section to its new one. */
#ifndef HOLDFAST_ENGINE_OBSERVE_REVISE_H
#define HOLDFAST_ENGINE_OBSERVE_REVISE_H

#include "engine/observe/subject.h"

typedef struct {
    Tallies fresh; /* of this run */
    Tallies all;   /* with those of earlier runs */
    SiftCounts sifted;
    int added, weakened, dropped;
    int sampled; /* of the added ones, those that were not tested at every visit */
} Revision;

/* Whether the run came to any probe of the function. */
bool subject_was_reached(Revision *revision, const Subject *subject);
/* Adds a notice for each old fact that changes. Without `may_add`, it only weakens and drops. */
Section section_revise(Revision *revision, const Subject *subject, const Beliefs *beliefs, bool may_add,
                       NameList *notices);

#endif
