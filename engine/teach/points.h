/* Facts about a point of a function: a loop's head, an edge, an access, a call or a return. */
#ifndef HOLDFAST_ENGINE_TEACH_POINTS_H
#define HOLDFAST_ENGINE_TEACH_POINTS_H

#include "engine/logic/read.h"
#include "engine/teach/teach.h"

/* In a fact, a ROLE_VARIABLE symbol is the value at the head of `loop`, a ROLE_NEXT one the value at the point, and a
 * ROLE_RESULT one an operand. */
typedef struct {
    const Graph *graph; /* the function's, or one that starts at the loop's head in any state */
    int loop;           /* NONE for the function's start */
    State state;
    int block;
    Term operands[MOST_OPERANDS];
    const Statement *statement; /* for an index, a store or a call */
    Term start;                 /* for an index: the address or offset of element 0 */
    int scale;
} Point;

typedef LIST(Point) PointList;

/* What a formula says at a point. NULL when it names an operand that the point lacks. */
Term point_instance(const Analysis *analysis, const Point *point, Term formula);
/* Clears holds[i] unless formula i is proved at every point. One that is clear already is not tried, and may be NULL.
 */
void points_prove(Analysis *analysis, PointList points, TermList formulas, bool *holds);

#endif
