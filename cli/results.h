/* The engine's results, as docs/ir.md describes them. Everything after results_defect assumes that it found none. */
#ifndef HOLDFAST_CLI_RESULTS_H
#define HOLDFAST_CLI_RESULTS_H

#include "common/json_fields.h"

#include <stdbool.h>
#include <stddef.h>

/* An obligation's verdicts, with NULL after the last. */
extern const char *const VERDICTS_WORST_FIRST[];

/* NULL, or a phrase on the first thing that is missing or of the wrong type. */
const char *results_defect(json_object *results);

/* A missing member reads as NULL or 0. */
const char *results_text(json_object *object, const char *name);
bool results_text_is(json_object *object, const char *name, const char *expected);
int results_line(json_object *object);

/* The place of its verdict in VERDICTS_WORST_FIRST. */
int results_rank(json_object *obligation);

/* How many of a function's obligations have this verdict; of any kind when `kind` is NULL. */
size_t results_count(json_object *function, const char *kind, const char *verdict);
/* The same, over all functions. */
size_t results_total(json_object *results, const char *kind, const char *verdict);

/* The worst verdict of an assert, or "none". */
const char *results_verdict_of_asserts(json_object *results);

/* results_copies.c: what tells a function from every other. */
const char *function_key(const char *file, json_object *function);
/* Leaves one function for all its compilations. */
void results_fold_copies(json_object *results);

/* results_words.c. Each text is in the current arena, and is NULL when there is nothing to say. */

/* A value of an input, as it is written. */
const char *value_text(json_object *value);
enum { MOST_ASSIGNMENTS = 12 };

/* The first few of an object's members, as "n = 9, size = 8". */
const char *assignments_text(json_object *values);
/* One of those that a conditional obligation requires, as "n > 0 (declared)"; and all of them, joined by "and". */
const char *results_precondition(json_object *obligation, int index);
const char *results_preconditions(json_object *obligation);
/* What goes wrong when it fails, as "division by zero"; NULL for an assert. */
const char *results_failure(json_object *obligation);
/* One of a summary's causes, as "12 open in push: too little is known of `n`". */
const char *results_cause(json_object *cause);
/* Of a refuted index: "index 8, size 8". */
const char *results_bad_index(json_object *obligation);
/* The inputs from which an obligation would fail, unless its reason gives them. */
const char *results_doubt(json_object *obligation);
/* One call of a trace, as "fill(n = 9) calls push". */
const char *results_call(json_object *trace, int index);
/* Whether the trace says more than that the obligation's own function is called once. */
bool results_has_calls(json_object *obligation);

/* results_text.c. Unless it shows all, a function's many accesses are only counted. */
void results_print_functions(json_object *functions, bool shows_all);
void results_print_assumption(json_object *results);
void results_print_verdict(json_object *results);
void results_print_counts(json_object *results);

#endif
