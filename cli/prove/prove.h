/* What `holdfast prove` does for Java alone: naming the entry point, and what `unshared-heap` assumes. */
#ifndef HOLDFAST_CLI_PROVE_PROVE_H
#define HOLDFAST_CLI_PROVE_PROVE_H

#include "cli/words.h"

#include <json-c/json.h>

/* The engine's name for the one Java method called NAME or CLASS.NAME in the units, else `name` itself. Malloc'd. */
char *java_entry_symbol(const Words *units, const char *name);

/* Says in results that were all found with an unshared heap that they were. */
void java_note_assumption(json_object *results);

#endif
