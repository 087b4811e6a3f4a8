/* The baseline as the rest of the engine sees it: in a build, and behind `accept` and `diff`. Each of its folders uses
 * only those before it:
 *
 *     file       the facts file
 *     procedure  a function as facts see it: its names, points and fingerprints, and terms as text
 *     claims     facts set against today's function: matched, proved or refuted
 *     describe   finding a function's facts
 *     compare    all that for a compiled file, through the cache
 */
#ifndef HOLDFAST_ENGINE_BASELINE_BASELINE_H
#define HOLDFAST_ENGINE_BASELINE_BASELINE_H

#include "engine/driver/driver.h"

/* Adds checks of grade baseline to the outcomes, and returns the warnings about broken facts. */
WarningList baseline_apply(Driver *driver, OutcomeList outcomes);

typedef struct {
    const char *folder;
    LIST(const char *) functions; /* for accept; none means all */
    bool prunes, audits;
} BaselineRequest;

/* Each returns its answer, or NULL and an error. */
json_object *baseline_accept(Driver *driver, const BaselineRequest *request, const char **error);
json_object *baseline_diff(Driver *driver, const BaselineRequest *request, const char **error);

#endif
