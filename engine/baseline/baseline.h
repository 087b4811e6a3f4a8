/* The baseline as the rest of the engine sees it: in a build, and behind `accept` and `diff`. */
#ifndef HOLDFAST_ENGINE_BASELINE_BASELINE_H
#define HOLDFAST_ENGINE_BASELINE_BASELINE_H

#include "engine/driver/driver.h"

/* Adds checks of grade baseline to the outcomes, and returns the plan's warnings about broken facts, or NULL. */
json_object *baseline_apply(Driver *driver, OutcomeList outcomes);

typedef struct {
    const char *folder;
    LIST(const char *) functions; /* for accept; none means all */
    bool prunes, audits;
} BaselineRequest;

/* Each returns its answer, or NULL and an error. */
json_object *baseline_accept(Driver *driver, const BaselineRequest *request, const char **error);
json_object *baseline_diff(Driver *driver, const BaselineRequest *request, const char **error);

#endif
