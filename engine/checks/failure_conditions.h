/* Failure conditions: conditions at a loop's head under which the run is certain to index out of bounds or divide by
 * zero. */
#ifndef HOLDFAST_ENGINE_CHECKS_FAILURE_CONDITIONS_H
#define HOLDFAST_ENGINE_CHECKS_FAILURE_CONDITIONS_H

#include "engine/checks/checks.h"

typedef struct {
    TermList literals; /* all of them hold */
    const Obligation *obligation;
    Term index, limit; /* the failing index and the array's size, where known */
} FailureCondition;

typedef LIST(FailureCondition) FailureConditionList;

typedef struct {
    bool is_bounded; /* it cannot spin, nor stop the program */
    bool bound_is_known;
    FailureConditionList conditions;
} LoopFailures;

/* Finds and proves the conditions of one loop; those of its inner loops must be known. */
void failure_conditions_find(Analysis *analysis, int loop, LoopFailures *all);

/* Without literals that others imply; false when they contradict each other. */
bool literals_simplify(TermList *literals);

#endif
