/* How much of the baseline a diff has compared. A gate that passes must have looked. */
#ifndef HOLDFAST_ENGINE_BASELINE_COVERAGE_H
#define HOLDFAST_ENGINE_BASELINE_COVERAGE_H

#include "engine/baseline/compare/comparison.h"

/* What the records say of one section. */
typedef struct {
    bool is_expected;    /* its file has a record */
    bool is_found;       /* a function took it */
    bool is_compared;    /* and had a body, in at least one record */
    const char *skipped; /* why one had none, or NULL */
} Coverage;

/* Adds `not_compared`, `complete` and `notices` to diff's answer. `sections` has an item for each of the baseline's. */
void coverage_add_to_answer(Driver *driver, const Baseline *baseline, const Coverage *sections, json_object *answer);

#endif
