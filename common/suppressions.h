/* The file of suggested checks that a project has found to be wrong. It names no line, so it survives edits. Everything
 * here lives in the current arena. */
#ifndef HOLDFAST_COMMON_SUPPRESSIONS_H
#define HOLDFAST_COMMON_SUPPRESSIONS_H

#include "common/arena.h"
#include "common/settings.h"

typedef struct {
    const char *file, *function, *condition;
} Suppression;

typedef struct {
    const char *path;
    const char *text; /* as read, so that comments stay when lines are added; NULL when there is no file */
    LIST(Suppression) items;
} Suppressions;

/* Malloc'd. */
char *suppressions_path(const Settings *settings);

/* Returns what is wrong with the file, or NULL. A missing file is an empty one, and valid lines count either way. */
const char *suppressions_read(const Settings *settings, Suppressions *suppressions);

/* Blanks in a condition do not matter. */
bool suppressions_cover(const Suppressions *suppressions, Suppression check);

/* Adds a line, unless the check is covered. Returns whether it did. */
bool suppressions_add(Suppressions *suppressions, Suppression check);

#endif
