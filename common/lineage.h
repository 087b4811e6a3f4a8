/* The processes that led to this one, as /proc shows them. */
#ifndef HOLDFAST_COMMON_LINEAGE_H
#define HOLDFAST_COMMON_LINEAGE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A name, in the current arena, that the compiler runs of one build share. It is not whole when no build tool is above
 * this run. */
const char *build_identity(bool *is_whole);

/* Whether the nearest build tool above this process is a configure script. */
bool lineage_is_under_configure(void);

/* The nearest of the first `generations` ancestors whose program has this name, with links resolved; or 0. */
int lineage_find(const char *program, int generations);

#ifdef __cplusplus
}
#endif

#endif
