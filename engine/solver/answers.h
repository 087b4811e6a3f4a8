/* What cvc5 said to earlier questions. An edit leaves most questions about a function as they were. */
#ifndef HOLDFAST_ENGINE_SOLVER_ANSWERS_H
#define HOLDFAST_ENGINE_SOLVER_ANSWERS_H

#include "engine/solver/solver.h"

/* `text` is what answers_text gave, or NULL. What cannot be read in it is left out. */
Answers *answers_read(const char *text);
void answers_free(Answers *answers);
/* NULL when nothing was added. The oldest answers go when there are too many. */
const char *answers_text(Answers *answers);

/* False when the question is new. On a counterexample, sets failed[i] for the goals that it falsified. */
bool answers_recall(Answers *answers, const char *question, int goal_count, Answer *answer, bool *failed);
void answers_add(Answers *answers, const char *question, int goal_count, Answer answer, const bool *failed);

#endif
