/* A run cannot get through a loop of 100,000 steps often enough to learn from it. So it is made of a smaller instance
 * of the program, in which 100000 reads as 8, 99999 as 7 and 50000 as 4. Such a run only suggests: it refutes nothing.
 */
#ifndef HOLDFAST_ENGINE_EXEC_SCALE_H
#define HOLDFAST_ENGINE_EXEC_SCALE_H

#include "common/wide.h"

enum { LEAST_SCALED = 24 };

typedef struct {
    WideList sizes; /* the program's own, the largest first */
    int small;      /* what stands for the largest */
} Scale;

/* Adds a size, unless it is near a simple multiple of one that is there. Larger ones must be added first. */
void scale_add_size(Scale *scale, Wide size);
/* What stands for a constant of the program. */
Wide scale_apply(const Scale *scale, Wide constant);

#endif
