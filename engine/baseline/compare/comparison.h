/* A compiled file set against the baseline: which section is each function's, and what became of its facts. */
#ifndef HOLDFAST_ENGINE_BASELINE_COMPARE_COMPARISON_H
#define HOLDFAST_ENGINE_BASELINE_COMPARE_COMPARISON_H

#include "engine/baseline/claims/claims.h"
#include "engine/driver/driver.h"

typedef struct {
    Function *function; /* detailed and linked */
    int number;         /* in the unit */
    const char *file, *shape;
    const Section *section; /* NULL when it has none */
    bool is_guess;
} Pair;

typedef struct {
    Driver *driver;
    Unit *unit;
    Program program;
    LIST(Pair) pairs;     /* every function but the helpers */
    json_object *results; /* what the build found */
} Compiled;

/* pairing.c. Paths in a record are relative to the root already. Returns an error, or NULL. */
const char *compiled_open(Compiled *compiled, Driver *driver, json_object *unit, bool is_recorded);
void compiled_pair(Compiled *compiled, const Baseline *baseline);

/* compare.c: a verdict for each of the section's facts, in order: `status`, `topic`, `text`, `guess` and its loop's
 * `head`; for a broken one also `block`, `line`, `values` and `inputs`. */
json_object *pair_compare(Compiled *compiled, const Pair *pair, bool audits);
FactStatus verdict_status(json_object *verdict);
/* With today's names, in the current arena. */
Fact verdict_fact(json_object *verdict, FactKind kind);
/* Where a verdict is shown: where the fact broke, or else at its loop or function. */
int pair_line(const Pair *pair, json_object *verdict);

/* refuted.c: breaks the facts about obligations that the build has refuted. */
void pair_add_refutations(const Compiled *compiled, const Pair *pair, json_object *verdicts);

/* new_section.c: the facts that `accept` would keep, but for the loops that `unchanged` has, which may be NULL. The
 * function must not be skipped. */
Section pair_derive(Compiled *compiled, const Pair *pair, const Section *unchanged);

/* inherit.c: those facts, and the ones of the pair's section that may stay. Whatever comes from that section has the
 * line that it had there, and all else 0. Adds a notice for each fact that goes, or that stays without a proof. */
Section pair_inherit(Compiled *compiled, const Pair *pair, NameList *notices);

/* load.c: each returns an error, or NULL. With `checks_all`, every expression is parsed too. */
const char *baseline_load(const Settings *settings, bool checks_all, Baseline *baseline);
bool source_is_gone(const Settings *settings, const char *file);
bool file_is_gone(const char *root, const char *file);
/* `compiled` points into `record`, which the caller frees. A record that does not count among the driver's gives a unit
 * of no file, with no function. */
const char *record_open(Compiled *compiled, Driver *driver, const char *path, json_object **record);
/* The line that says why nothing can be proved, or NULL. */
const char *solver_failure(const Driver *driver);

#endif
