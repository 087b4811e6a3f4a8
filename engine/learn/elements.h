/* What the array learner guesses about single elements: conditions over ROLE_BOUND symbols, which stand for indexes. */
#ifndef HOLDFAST_ENGINE_LEARN_ELEMENTS_H
#define HOLDFAST_ENGINE_LEARN_ELEMENTS_H

#include "engine/learn/examples.h"

/* The function's stores, tests and obligations, each with its index made general, in terms of one loop's variables. */
TermList element_predicates(Analysis *analysis, int loop, bool only_goals);

/* The indexes from `low` up to but not including `high`; for each example, as a mask. */
typedef struct {
    Term low, high;
    uint32_t *masks;
} Span;

typedef LIST(Span) SpanList;

SpanList spans_list(const Analysis *analysis, int loop, RowList rows);

#endif
