/* What becomes of a model's suggestions: whether each may be compiled in, and what the solver makes of it. */
#ifndef HOLDFAST_ENGINE_LLM_JUDGE_H
#define HOLDFAST_ENGINE_LLM_JUDGE_H

#include "engine/driver/driver.h"
#include "engine/llm/suggestion.h"

/* Makes a pending suggestion for C either suggested, with the check to compile, or invalid. */
void suggestion_validate(Driver *driver, const Function *function, Suggestion *suggestion);

/* Finds the suggested ones that are suppressed, always false, already implied, or proved. */
void suggestions_judge(Driver *driver, Outcome outcome, SuggestionList suggestions);

#endif
