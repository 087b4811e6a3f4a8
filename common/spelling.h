/* Finds the real name nearest to a misspelt one. */
#ifndef HOLDFAST_COMMON_SPELLING_H
#define HOLDFAST_COMMON_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Start from {.given = word}, offer every real name, then read `nearest`. */
typedef struct {
    const char *given;
    const char *nearest;
    size_t distance;
} Spelling;

void spelling_offer(Spelling *spelling, const char *name);

/* Whether the word is close enough to be a slip of the hand rather than another word. */
bool spelling_is_near(const Spelling *spelling);

#endif
