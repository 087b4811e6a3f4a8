/* What `holdfast prove` does for Java alone: naming the entry point, and the second look with an unshared heap. */
#ifndef HOLDFAST_CLI_PROVE_PROVE_H
#define HOLDFAST_CLI_PROVE_PROVE_H

#include "cli/words.h"

#include <json-c/json.h>

/* The engine's name for the one Java method called NAME or CLASS.NAME in the units, else `name` itself. Malloc'd. */
char *java_entry_symbol(const Words *units, const char *name);

/* Whether a Java obligation is unknown, so that a second look that assumes an unshared heap could help. */
bool java_has_open_obligations(json_object *results);

/* Takes from the results under that assumption what holds without it, a refutation, and notes what holds with it. */
void java_merge_unshared(json_object *results, json_object *unshared);

/* Says in results that were all found under that assumption that they were. */
void java_note_assumption(json_object *results);

#endif
