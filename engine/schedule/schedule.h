/* Runs the analysis of one function: which learner proposes when, and when the teacher decides. */
#ifndef HOLDFAST_ENGINE_SCHEDULE_SCHEDULE_H
#define HOLDFAST_ENGINE_SCHEDULE_SCHEDULE_H

#include "engine/analysis.h"

/* Analyses a linked function in the current arena. */
Analysis *analysis_run(const Function *function, Options options, Budget budget, Solver *solver);
/* Its two halves: the graph with no lemma yet, and the learners' work. */
Analysis *analysis_begin(const Function *function, Options options, Budget budget, Solver *solver);
void analysis_search(Analysis *analysis);

#endif
