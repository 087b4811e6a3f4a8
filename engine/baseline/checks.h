/* The checks of grade baseline. */
#ifndef HOLDFAST_ENGINE_BASELINE_CHECKS_H
#define HOLDFAST_ENGINE_BASELINE_CHECKS_H

#include "engine/baseline/compare/comparison.h"

/* Adds them to the outcome's loops. */
void baseline_add_checks(Driver *driver, Outcome *outcome, JudgementList judgements);

#endif
