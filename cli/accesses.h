/* Accesses by verdict, as in a summary's `accesses`. Texts are in the current arena. */
#ifndef HOLDFAST_CLI_ACCESSES_H
#define HOLDFAST_CLI_ACCESSES_H

#include "cli/results.h"

json_object *accesses_new(void);
void accesses_add(json_object *counts, json_object *function);
/* The share that has this verdict, as "56%". Some access must have been seen. */
const char *accesses_share(json_object *counts, const char *verdict);
/* As "9 accesses: 56% proved, …", or NULL when there are none. */
const char *accesses_text(json_object *counts);

#endif
