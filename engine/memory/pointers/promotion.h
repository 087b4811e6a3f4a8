/* What the steps of promotion share. */
#ifndef HOLDFAST_ENGINE_MEMORY_POINTERS_PROMOTION_H
#define HOLDFAST_ENGINE_MEMORY_POINTERS_PROMOTION_H

#include "engine/flow/flow.h"

/* A root is a pointer that never changes once it is set. Another pointer is derived from it if every value that it gets
 * is the root's plus a whole number of the root's elements. */
typedef struct {
    int root;            /* itself for a root; NONE for what is neither a root nor derived */
    bool moves;          /* it may differ from its root */
    int index;           /* the variable that counts its distance from the root, or NONE */
    bool meets_stranger; /* of a root: one of its pointers is compared with a pointer of another root, or of none */
    const Statement *allocation; /* of a root: what made the new block that it points into, or NULL */
} Pointer;

/* One field of every element under a root, or the elements themselves. */
typedef struct {
    int root;
    const Layout *layout; /* with an offset inside the first element */
    Type type;
    int array;        /* the variable that stands for all of it */
    bool is_original; /* the front end made that variable, so the groups of its frame tell what changes it */
    bool is_walked;   /* some access goes through a pointer that moves, or that an inlined callee was passed */
} Column;

typedef struct {
    Function *function;
    Pointer *pointers;  /* by variable */
    int *column_of;     /* by variable: the column that it is a name for, or NONE */
    int variable_count; /* the size of those two */
    LIST(Column) columns;
} Promotion;

/* roots.c. A parameter that is assigned gets a root first: a new variable with its value at the entry. */
void roots_add_for_parameters(Function *function);
Pointer *roots_find(Function *function);

/* offsets.c. The byte count `bytes`, as it is just before statement `position` of `source`, divided by `step`; absent
 * unless it is certain to be a multiple. What computes it is appended to `code`, which may be NULL. */
Operand offset_in_elements(Function *function, StatementList source, int position, Operand bytes, int step,
                           StatementList *code);

/* columns.c. Finds the columns that are worth promoting, and the variables that are names for them. */
void columns_find(Promotion *promotion);
/* Whether no store to one can change the other. */
bool columns_are_apart(const Promotion *promotion, const Column *first, const Column *second);

/* need.c. Whether the columns can matter to an assert. */
bool promotion_is_needed(const Promotion *promotion, const Flow *flow);

/* effects.c. Appends a statement that is not itself promoted, and forgets the columns that it may change. `stored` is
 * the column that the statement before it stored to, or NULL. */
void effects_append(Promotion *promotion, Statement statement, const Column *stored, StatementList *code);

/* Appends what a promoted store does to the other columns. `original` is the store as the front end wrote it. */
void effects_of_store(Promotion *promotion, const Column *stored, const Statement *original, StatementList *code);

/* Promotion adds one frame, for the variables that no fact is shown about. */
static inline int hidden_frame(const Function *function) {
    return function->frame_count - 1;
}

/* Of a pointer: whether it holds what an assigned parameter held at the entry. */
static inline bool is_entry_value(const Function *function, int pointer) {
    return function->variables.at[pointer].frame == hidden_frame(function);
}

static inline Variable *variable_of(const Promotion *promotion, int number) {
    return &promotion->function->variables.at[number];
}

/* The variable that a memory variable is reached through. */
static inline int pointer_to(const Variable *variable) {
    return variable->base != NONE ? variable->base : variable->address;
}

/* build.c */
/* Appends `op` on one or two operands, into a new temporary of the signed type with so many bits. */
Operand append_operation(Function *function, StatementList *code, Site site, Op op, int bits, Operand x, Operand y);

#endif
