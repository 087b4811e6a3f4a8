/* Keeps the IR of C files in the cache, so that a check after an edit lowers only the files that the edit reached. */
#ifndef HOLDFAST_CLI_LOWER_UNIT_CACHE_H
#define HOLDFAST_CLI_LOWER_UNIT_CACHE_H

#include "cli/lower/c.h"

/* Writes the IR of the recipe's source to the file `unit`. Returns false after a complaint. */
bool unit_cache_lower(const Recipe *recipe, const char *unit);

#endif
