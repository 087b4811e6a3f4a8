/* Guesses about the size of the object under a pointer. */
#ifndef HOLDFAST_ENGINE_EXPLAIN_EXTENTS_H
#define HOLDFAST_ENGINE_EXPLAIN_EXTENTS_H

#include "engine/analysis.h"

/* The room that `side <= 0` wants to be large enough, or NULL. */
Term extent_in(const Analysis *analysis, Term side);
/* As `4 * (_2 + 1) <= _5`, where the last is the room; NULL when a contract cannot say it. */
const char *extent_text(const Analysis *analysis, Term side);
/* That a pair of pointers in the sum is in order; NULL without one. */
const char *extent_order_text(const Analysis *analysis, Term side);

#endif
