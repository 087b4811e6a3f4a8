/* Runs a function's IR on concrete values. Runs confirm refutations, and give the learners states that really occur. */
#ifndef HOLDFAST_ENGINE_RUN_RUN_H
#define HOLDFAST_ENGINE_RUN_RUN_H

#include "engine/graph/graph.h"
#include "engine/solver/solver.h"

/* One input of a run. */
typedef struct {
    const Statement *statement; /* what produced it; NULL for a value at the function's start */
    int occurrence;             /* how often that statement had run before */
    int variable;
    Wide indexes[2]; /* for an array element */
    Wide value;
} Given;

typedef LIST(Given) GivenList;

typedef struct {
    const Statement *statement;
    CheckKind kind;
    bool is_exact;   /* no approximation decided the way here, or the failure */
    bool is_certain; /* nor did any input */
    int input_count; /* how many had been read */
    bool has_index;
    Wide index, limit;
} Failure;

typedef struct Machine Machine;

typedef struct {
    GivenList script; /* inputs that it lacks are random */
    Random *random;
    int spread; /* random inputs lie mostly within this of zero */
    /* Preconditions often ask for positive or ascending inputs; overflow needs some at their type's limits. */
    enum { DRAW_ANY, DRAW_POSITIVE, DRAW_ASCENDING, DRAW_EXTREME } draw;
    int steps;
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

/* For observers. */
Wide machine_number(Machine *machine, int variable);
Wide machine_element(Machine *machine, int array, int first, int second);

/* The inputs that make a run follow a model of the graph. */
GivenList run_script(const Graph *graph, const Model *model);

#endif
