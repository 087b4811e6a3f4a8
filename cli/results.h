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

/* How many of a function's obligations have this verdict; of any kind when `kind` is NULL. */
size_t results_count(json_object *function, const char *kind, const char *verdict);
/* The same, over all functions. */
size_t results_total(json_object *results, const char *kind, const char *verdict);

/* The worst verdict of an assert, or "none". */
const char *results_verdict_of_asserts(json_object *results);

void results_print_functions(json_object *functions);
void results_print_verdict(json_object *results);

#endif
