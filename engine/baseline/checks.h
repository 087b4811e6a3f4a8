/* The checks of grade baseline. */
#ifndef HOLDFAST_ENGINE_BASELINE_CHECKS_H
#define HOLDFAST_ENGINE_BASELINE_CHECKS_H

#include "engine/baseline/compare/comparison.h"

/* Adds them to the outcome's loops. `verdicts` are those of `facts`. */
void baseline_add_checks(Driver *driver, const Outcome *outcome, FactList facts, json_object *verdicts);

#endif
