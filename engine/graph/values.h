/* An array of terms that is cheap to copy. The graph keeps a state at every branch and loop, and a long function has
 * thousands of both and of variables, so copies share all that neither has changed. */
#ifndef HOLDFAST_ENGINE_GRAPH_VALUES_H
#define HOLDFAST_ENGINE_GRAPH_VALUES_H

#include "engine/term/term.h"

typedef struct Values Values;

/* Every slot starts as NULL. Later changes take their memory from the same arena. */
Values *values_new(Arena *arena, int size);
/* The original's arena must outlive the copy. */
Values *values_copy(Arena *arena, Values *original);

Term values_get(const Values *values, int slot);
void values_set(Values *values, int slot, Term value);
void values_replace(Values *values, Term from, Term to);

/* These take two arrays of one size. Their time goes by what the arrays do not share. */
/* Sets to NULL each slot that is not NULL in `mask`. */
void values_clear(Values *values, const Values *mask);
/* Appends the slots in which they differ. */
void values_list_differences(const Values *x, const Values *y, IntList *slots);

#endif
