/* The loop-constraint graph. Each loop is cut at its head, where the variables that it writes become arbitrary and the
 * others keep their values; the loop-free code between the cuts becomes terms. A lemma of a loop must hold at its
 * `start` (establishment) and, given its `head`, at its `back` (preservation); it may then be assumed at the head by
 * everything that comes later. */
#ifndef HOLDFAST_ENGINE_GRAPH_GRAPH_H
#define HOLDFAST_ENGINE_GRAPH_GRAPH_H

#include "engine/flow/flow.h"
#include "engine/graph/path.h"
#include "engine/graph/values.h"

/* A NULL path is unreachable. A NULL value is arbitrary, and gets a symbol when first read. */
typedef struct {
    const Path *path;
    Values *values; /* by slot */
} State;

typedef struct {
    Edge edge;
    State state;
} Arrival;

typedef LIST(Arrival) ArrivalList;

typedef struct {
    State entry; /* on any edge into the loop */
    State start; /* on those that lead to the head */
    State head, back;
    ArrivalList exits;
    TermList changed; /* the symbols that stand, at its head, for what it writes */
    int frontier;     /* terms with a smaller id were made before the loop */
    TermList tests;   /* what its own blocks branch on */
} LoopNode;

typedef struct {
    const Statement *statement;
    CheckKind kind;
    int block;
    const Path *path;
    Term holds;
    Term index, limit; /* for 0 <= index < limit */
} Obligation;

typedef struct {
    const Statement *statement;
    int variable;
    Term symbol;
    const Path *path;
} Input;

/* A call of one of the program's own functions. */
typedef struct {
    const Statement *statement;
    const Path *path;
    Term *arguments; /* NULL where not modelled */
} CallSite;

/* A call or an access, with the state before it. */
typedef struct {
    const Statement *statement;
    State state;
    Term *operands; /* NULL where not modelled */
} Event;

typedef struct Graph {
    const Flow *flow;
    Arena *arena;    /* holds the states */
    const int *slot; /* the flow's; a variable without one is kept by the cursor */
    /* The two tables below are as large as the function, too costly to make for each loop's graph, so they are
     * shared. */
    struct Graph *lender;              /* their owner: the function's graph for an iteration, otherwise this graph */
    Values *symbols[ROLE_INITIAL + 1]; /* for each role, every variable's symbol */
    Values **forgotten;                /* for each group, a mask of the slots that it makes arbitrary */
    LoopNode *loops;
    LIST(Obligation) obligations; /* in the order of the blocks */
    LIST(Input) inputs;
    LIST(CallSite) calls;
    ArrivalList returns;
    bool is_unrolled;
    bool lists_events;
    LIST(Event) events;
} Graph;

/* The whole function. */
Graph *graph_of_function(const Flow *flow);
/* One iteration of a loop, from a head where each variable is its ROLE_VARIABLE symbol. The function's graph must
 * outlive it. */
Graph *graph_of_iteration(Graph *function, int loop);
/* The same, and then all that follows the loop. The loops around it get a `back` state. */
Graph *graph_from_head(const Flow *flow, int loop);
/* The loop-free code from a loop's head, or for NONE from the entry, up to every next head, where it sets `start`. */
Graph *graph_of_segment(const Flow *flow, int loop);
Graph *graph_of_segment_with_events(const Flow *flow, int loop);
/* Exactly the runs that go round no loop more than `rounds` times in a row. It has no loop nodes. */
Graph *graph_of_short_runs(const Flow *flow, int rounds);
void graph_free(Graph *graph);

/* NULL when nothing is known of it. */
Term state_peek(const Graph *graph, State state, int variable);
Term state_read(const Graph *graph, State state, int variable);

/* What a lemma of `loop` says of a state. */
Term graph_instantiate(const Graph *graph, int loop, State state, Term lemma);

/* Whether a condition of a path only says that an index is not the least of its type. It is no test of the program's.
 */
bool graph_is_limit_of_index(Term condition);

/* One statement or block end at a time; for the graph's builder. */
typedef struct {
    Graph *graph;
    State state;
    Term *block_locals;
    int block;
} Cursor;

void cursor_execute(Cursor *cursor, const Statement *statement);
/* The condition for each successor of the block. */
TermList cursor_branch(Cursor *cursor, const Block *block);

#endif
