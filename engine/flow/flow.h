/* What the control-flow graph alone says about a function: its loops, what is live, and what a check may read. */
#ifndef HOLDFAST_ENGINE_FLOW_FLOW_H
#define HOLDFAST_ENGINE_FLOW_FLOW_H

#include "common/ir.h"
#include "engine/flow/bits.h"

typedef struct {
    int from, to;
} Edge;

typedef LIST(Edge) EdgeList;

/* A strongly connected part of the graph. Without the edges to its head, the cycles left are its inner loops. */
typedef struct {
    int head, parent;
    int first, last; /* its blocks' positions in the order */
    int size;        /* in statements */
    EdgeList entries, exits;
    bool irreducible; /* it can be entered elsewhere than at the head */
    bool has_call, may_stop;
    Bits written;   /* may change, by aliasing too */
    Bits assigned;  /* is a statement's destination */
    Bits mentioned; /* is an operand or a destination */
} Loop;

typedef struct {
    const Function *function;
    IntList order; /* the reachable blocks; only edges to a head go backwards, and a loop's blocks are adjacent */
    int *position, *loop_of;
    IntList *predecessors;
    LIST(Loop) loops;  /* by position of the head */
    int *slot;         /* a variable's place in what is kept for each block; NONE when it never outlives a block */
    IntList slotted;   /* the variable in each slot */
    int *first_read;   /* the position of the first block in which a statement reads each variable */
    Bits *live;        /* by slot, at each block's start */
    bool avoids_wraps; /* its graphs take pains to rule out wraps, which is worth it for an assert */
} Flow;

Flow *flow_find_loops(const Function *function);
void flow_assign_slots(Flow *flow); /* a part of flow_find_loops */
void flow_find_live(Flow *flow);

static inline bool flow_is_live(const Flow *flow, int block, int variable) {
    return flow->slot[variable] != NONE && bits_has(flow->live[block], flow->slot[variable]);
}

static inline bool loop_contains(const Flow *flow, const Loop *loop, int block) {
    return flow->position[block] >= loop->first && flow->position[block] <= loop->last;
}

/* The variables that a statement forgets, not counting those reached through them. */
static inline IntList statement_forgets(const Function *function, const Statement *statement) {
    return statement->group == NONE ? (IntList){0} : function->groups.at[statement->group].variables;
}

/* Whether a run may end at a statement, with nothing wrong. */
static inline bool statement_may_stop(const Statement *statement) {
    return (statement->op == OP_CALL && !statement->returns) || statement->op == OP_ASSUME;
}

typedef struct Readable Readable;

Readable *readable_find(const Flow *flow);
/* An edge with `from` NONE means the start of block `to`; one with `to` NONE, the end of `from`. */
bool readable_at(const Readable *readable, Edge point, int variable);
/* Whether it is initialised or already accessed at a block's start, even if no check may read it, as in a callee. */
bool readable_has_value(const Readable *readable, int block, int variable);
/* At the start of `edge.from`, given that the run goes on along the edge. */
bool readable_before(const Readable *readable, Edge edge, int variable);

/* The variables that hold values from array elements, on which the program itself does not branch. */
Bits flow_find_secrets(const Function *function);

#endif
