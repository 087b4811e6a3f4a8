/* From units to answers: each function's outcome comes from the cache or from an analysis, and is then written out as
 * a plan or as results, with the names and lines that the outcome itself leaves out. */
#ifndef HOLDFAST_ENGINE_DRIVER_DRIVER_H
#define HOLDFAST_ENGINE_DRIVER_DRIVER_H

#include "cache/cache.h"
#include "common/json_fields.h"
#include "common/settings.h"
#include "engine/checks/checks.h"
#include "engine/link/link.h"

typedef struct {
    Settings *settings;
    Cache *cache;
    Solver *solver;
    Options options;
    double deadline;
    const char *emit;
    const char *notice; /* a problem that is neither the solver's nor the cache's */
    Program program;
} Driver;

/* What is known of one function, free of names and positions. It is what the cache stores. */
typedef struct {
    Function *function;
    json_object *json; /* NULL when there is nothing to analyse */
} Outcome;

typedef LIST(Outcome) OutcomeList;

/* outcome.c */
Outcome driver_outcome(Driver *driver, Function *function);
/* The one line about what went wrong so far, or NULL. */
const char *driver_notice(Driver *driver);

/* method_hash.c */
void method_hash(const Driver *driver, const Function *function, Options options, uint8_t key[CACHE_KEY_SIZE]);

/* outcome_write.c and outcome_validate.c */
json_object *outcome_of_analysis(Analysis *analysis);
bool outcome_is_valid(const Function *function, json_object *outcome);

/* callers.c: adds to each private function's outcome what all calls of it establish. */
void callers_add_facts(OutcomeList outcomes);
const char *argument_fact_key(ArgumentFact fact);

/* source_text.c */
const char *text_with_names(const Function *function, const char *template_text);
const Statement *statement_by_id(const Function *function, int id);
const char *relative_file(const Driver *driver, const Function *function);
json_object *inputs_with_names(const Function *function, json_object *inputs);
int loop_line(const Function *function, int head);

/* plan.c and results.c */
json_object *plan_of_outcomes(const Driver *driver, OutcomeList outcomes);
json_object *results_of_outcomes(const Driver *driver, OutcomeList outcomes);

/* record.c */
void record_write(Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *results);

/* record_views.c: the graph's edges as an outcome stores them, and a record's `graphs` and `sources`. */
json_object *outcome_links(Analysis *analysis);
void record_add_views(const Driver *driver, OutcomeList outcomes, json_object *record);

/* engine/evidence: what is wrong with a format's name, or NULL; and printing an analysis in the format asked for. */
const char *emit_problem(const char *format);
void emit_begin(const Driver *driver);
void emit_evidence(const Driver *driver, Analysis *analysis);
void emit_end(const Driver *driver);

extern const char *const VERDICT_NAMES[];

#endif
