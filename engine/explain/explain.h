/* Says in words why a proof fails, for `prove --explain` and for the language model's prompts. */
#ifndef HOLDFAST_ENGINE_EXPLAIN_EXPLAIN_H
#define HOLDFAST_ENGINE_EXPLAIN_EXPLAIN_H

#include "engine/analysis.h"

/* For each open obligation: which step fails at which loop, and in what state. */
void explain_open_obligations(Analysis *analysis);
/* The same for a formula that should be a lemma, with {N} for names. NULL when no counterexample is found. */
const char *explain_candidate(Analysis *analysis, int loop, Term needed);

#endif
