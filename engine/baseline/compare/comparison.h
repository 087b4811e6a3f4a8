/* A compiled file set against the baseline: which section is each function's, and what became of its facts. */
#ifndef HOLDFAST_ENGINE_BASELINE_COMPARE_COMPARISON_H
#define HOLDFAST_ENGINE_BASELINE_COMPARE_COMPARISON_H

#include "engine/baseline/describe/describe.h"
#include "engine/driver/driver.h"

/* An obligation as the build decided it. */
typedef struct {
    int line;
    CheckKind kind;
    Verdict verdict;
    BindingList inputs;
} Decided;

typedef LIST(Decided) DecidedList;

typedef struct {
    Function *function; /* by address, and linked */
    int number;         /* in the unit */
    const char *file, *shape;
    const Section *section; /* NULL when it has none */
    bool is_guess;
    /* What the build found: */
    InvariantList invariants;
    DecidedList obligations;
} Pair;

typedef struct {
    Driver *driver;
    Unit *unit;
    Program program;
    LIST(Pair) pairs; /* every function but the helpers */
} Compiled;

/* pairing.c. Paths in a record are relative to the root already. Returns an error, or NULL. */
const char *compiled_open(Compiled *compiled, Driver *driver, json_object *unit, bool is_recorded);
void compiled_pair(Compiled *compiled, const Baseline *baseline);

/* What became of one accepted fact. */
typedef struct {
    FactLine fact; /* with today's names */
    FactStatus status;
    bool is_guess;
    int head; /* of its loop, or NONE */
    /* When it is broken: */
    int block, line;
    BindingList values, inputs;
} Judgement;

typedef LIST(Judgement) JudgementList;

/* compare.c: one for each of the section's facts, in order. */
JudgementList pair_compare(Compiled *compiled, const Pair *pair, bool audits);
/* Where it is shown: where the fact broke, or else at its loop or function. */
int pair_line(const Pair *pair, const Judgement *judgement);

/* refuted.c: breaks the facts about obligations that the build has refuted. */
void pair_add_refutations(const Pair *pair, JudgementList judgements);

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
