/* Pairs the lines of two versions of a text, for showing them side by side. */
#ifndef HOLDFAST_CLI_REPORT_LINE_DIFF_H
#define HOLDFAST_CLI_REPORT_LINE_DIFF_H

#include "common/arena.h"

#include <stdbool.h>

/* A place in each version, counted from 0; or -1 for a line that has no counterpart there. */
typedef struct {
    int old, new;
    bool is_same;
} LinePair;

typedef LIST(LinePair) LinePairs;

/* Every line of both, in order. Lines that differ only in their indentation are the same. */
LinePairs line_diff(TextList old, TextList new);

#endif
