/* One run of a function, on inputs from a script and from chance. Such runs confirm refutations, and give the learners
 * states that really occur. */
#ifndef HOLDFAST_ENGINE_EXEC_RUN_H
#define HOLDFAST_ENGINE_EXEC_RUN_H

#include "engine/exec/exec.h"
#include "engine/exec/scale.h"
#include "engine/graph/graph.h"
#include "engine/solver/solver.h"

typedef LIST(Given) GivenList;

/* Preconditions often ask for positive or ascending inputs, and overflow needs some at their type's limits, or anywhere
 * in it. A search or a sort is over soonest when its inputs are all the same, or in order. */
typedef enum {
    DRAW_ANY,
    DRAW_POSITIVE,
    DRAW_ASCENDING,
    DRAW_EXTREME,
    DRAW_DESCENDING,
    DRAW_SAME,
    DRAW_WIDE,
    DRAW_COUNT
} Draw;

typedef struct {
    GivenList script; /* inputs that it lacks are random */
    Random *random;
    int spread; /* random inputs lie mostly within this of zero */
    Draw draw;
    int steps;
    const Scale *scale; /* NULL for the program as it is */
    /* Called at a loop's head; `round` is 0 just after entering it. */
    void (*observe)(Machine *machine, int loop, int round, void *context);
    void *context;
} RunPlan;

typedef struct {
    LIST(Failure) failures;
    GivenList inputs;
    int steps;
} Run;

Run run_function(const Flow *flow, RunPlan plan);

/* The inputs that make a run follow a model of the graph. */
GivenList run_script(const Graph *graph, const Model *model);

#endif
