/* Observed facts: what held in every test run, though it is not proved. docs/learn.md tells the whole way.
 *
 *     a build with `trace`   gets a probe at each entry, return and loop head, which notes a few linear forms
 *     `learn`                proposes facts from what the probes saw, and keeps those that the prover cannot explain
 *     any later build        compiles them in as checks that log
 */
#ifndef HOLDFAST_ENGINE_OBSERVE_OBSERVE_H
#define HOLDFAST_ENGINE_OBSERVE_OBSERVE_H

#include "engine/llm/assertify/assertify.h"

/* Adds the checks of observed facts to a unit's plan, or with the `trace` setting its probes. */
void observe_add_to_plan(Driver *driver, const Unit *unit, json_object *plan);

/* Updates the facts file from the driver's records and the traces. Returns its answer, or NULL and an error. */
json_object *observe_learn(Driver *driver, const char **error);

/* Gives the driver the observed preconditions of its functions. */
void observe_load_preconditions(Driver *driver);

/* For a model that is to write assertions for the driver's one unit. */
Experience observe_experience(Driver *driver);

#endif
