/* Asks a model for the assertions of each function of a unit, after Assertify. docs/models.md describes the method. */
#ifndef HOLDFAST_ENGINE_LLM_ASSERTIFY_ASSERTIFY_H
#define HOLDFAST_ENGINE_LLM_ASSERTIFY_ASSERTIFY_H

#include "engine/driver/driver.h"

typedef struct Assertify Assertify;

/* What the project's tests have taught. Its functions are NULL when there is nothing. */
typedef struct {
    /* Lines for a prompt; empty when there are none. */
    const char *(*facts_of)(void *context, const Function *function);
    /* Whether a test is known to have come to the slot with the condition false. */
    bool (*contradicts)(void *context, const Function *function, int slot, const char *condition);
    void *context;
} Experience;

/* Goes as far as it can without the front end. It must run before any function is linked. NULL without a model; the
 * functions below then do nothing. */
Assertify *assertify_run(Driver *driver, const Unit *unit, Experience experience);

/* The reply for a front end that has suggestions to validate, or NULL when the plan can be made. */
json_object *assertify_questions(const Assertify *assertify);

/* Has the solver promote or drop the valid suggestions, and drops those that a test contradicts. */
void assertify_judge(Assertify *assertify, OutcomeList outcomes);

void assertify_add_to_plan(const Assertify *assertify, json_object *plan);
void assertify_add_to_results(const Assertify *assertify, json_object *results);

#endif
