/* Proves two versions of a function the same, by running their exact bodies on terms.
 *
 * All that a version has done to the outside is one term, its `world`: each call applies a function of unknown meaning
 * to the world before, the memory and the arguments, and its result and the memory after it are functions of the new
 * world. Two versions do the same if they end in equal worlds. Equal code gives the very same terms, so the solver has
 * only the edit to think about.
 *
 * Loops are paired and must run in step. The old loop's variables are arbitrary at its head, and each of the new one's
 * is guessed to be a term over those. A guess that an iteration does not keep gives way to the next. */
#ifndef HOLDFAST_ENGINE_COMPARE_PROOF_SYMBOLIC_H
#define HOLDFAST_ENGINE_COMPARE_PROOF_SYMBOLIC_H

#include "engine/compare/private.h"
#include "engine/graph/graph.h"

#include <string.h>

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Some bytes of memory. In Java, a field or an element of the object at `base`. */
typedef struct {
    int size;
    Term base, offset;
    const char *kind;
} Spot;

typedef struct Memory Memory;

typedef struct {
    const Path *path;
    Term world;
    Term is_alive; /* 1 if every call so far has returned, and else 0 */
    const Memory *memory;
    Term *values; /* by slot */
} Moment;

typedef LIST(Moment) MomentList;

static inline Term moment_reach(Moment moment) {
    return moment.path ? path_condition(moment.path, NULL) : term_truth(false);
}

/* A variable that one iteration hands to the next. */
typedef struct Carried {
    const Variable *variable;
    int slot;
    Term entry, head, back;
    Wide step; /* 0 unless every iteration adds the same constant */
    /* Of the new version: the old variable that it is guessed to move with, or NULL; and by how much more. */
    const struct Carried *leader;
    Wide factor;
} Carried;

typedef struct Cycle {
    struct Cycle *parent, *partner;
    Moment entry, head, back; /* the last has no path when no iteration ends */
    LIST(Carried) carried;
    int first_fact, last_fact;   /* of the old version's, those from before it and those up to its end */
    int first_touch, last_touch; /* likewise */
    int first_term;              /* terms with a smaller id were made before it */
    bool has_calls;
    TextList stored_kinds;
} Cycle;

/* Something that holds wherever a version is defined. */
typedef struct {
    Term where, holds;
    const char *fault; /* what it rules out; NULL for one that was learned */
} Definedness;

/* An access, or a call that reads memory: the new version may make only those that the old one makes. */
typedef struct {
    Term where, world;
    Spot spot;
} Touch;

/* What running one version has given. */
typedef struct {
    Side side;
    bool is_trial; /* of the new version, with no guesses, to see what its loops do */
    MomentList exits;
    LIST(Cycle *) cycles;
    Cycle *cycle; /* the innermost that is being run */
    LIST(Definedness) facts;
    LIST(Touch) touches;
    NodeList calls; /* that are being followed */
    int locals, unset, statements;
    int tested_last; /* how many of its loops end in their test */
} Trace;

/* Where the loops of both versions are cut. At most one field is set. */
typedef struct {
    bool peels; /* the first iteration of an outermost loop comes before it */
    int tests;  /* a loop that starts with its test is cut after so many ways out, to match one that ends in it */
} Shape;

typedef struct {
    Comparison *comparison;
    Change *change;
    Table names, functions, bodies;
    TermList objects;
    Shape shape;
    bool may_have_hoisted; /* what failed last may be due to code that has moved into a loop or out of it */
    Trace old, trial;
    Table guesses;        /* by the number of a loop of the new version and a variable's slot: which is being tried */
    Table followed;       /* the changes whose bodies are to stand for their calls, though those could be trusted */
    const char *obstacle; /* why there can be no proof, or NULL */
    int terms_left;       /* to be put to the solver, in all its questions */
    bool is_spent;        /* a question was too large or too hard */
} Proof;

/* functions.c: terms of unknown meaning. */
Term name_term(Proof *proof, const char *name);
Term apply(Proof *proof, Term function, Term argument);
/* The value of a type that a function with all its arguments stands for. */
Term result_of(Proof *proof, Term applied, Type type);
Term any_token(void);

/* memory.c. A token stands for all of the memory's contents. */
const Memory *memory_at_start(Term token);
Term memory_token(const Memory *memory);
Term memory_read(Proof *proof, const Memory *memory, Spot spot, Type type);
const Memory *memory_write(Proof *proof, const Memory *memory, Spot spot, Term value);
const Memory *memory_join(const Junction *junction, MomentList arrivals);
/* At a loop's head, where only memory of those kinds has changed. */
const Memory *memory_in_loop(const Memory *before, Term token, TextList kinds);

/* execute.c. False after an obstacle. */
bool trace_version(Proof *proof, Trace *trace);
Moment moments_join(MomentList arrivals, const Flow *flow, int block);

/* bodies.c */
typedef struct {
    Node *node;
    const Function *function;
    const Flow *flow;
    bool inlines;
} ExactBody;

/* NULL after an obstacle. */
const ExactBody *exact_body_of(Proof *proof, Node *node);
/* The body that stands for a call; or NULL, and then `name` tells the callee from all others. */
const ExactBody *callee_of(Proof *proof, const Trace *trace, const Statement *call, const char **name);
/* Whether the function may be run with its calls as they are written. */
bool accounts_for_callees(Proof *proof, Side side, const ExactBody *body);

/* shapes.c. The first gives the position of the block at which the loop is cut. */
int shape_cut(Shape shape, const Flow *flow, int number);
bool shape_tests_last(const Flow *flow, const Loop *loop);

/* loops.c. The first gives the loop its head. */
void cycle_begin(Proof *proof, Trace *trace, Cycle *cycle);
/* What the old version's loops keep true, as further facts. */
void cycles_find_invariants(Proof *proof);
/* Moves on to another guess for the first variable whose guess is not kept. False when there is none. */
bool cycles_guess_again(Proof *proof, const Trace *new);

/* samples.c */
bool samples_refute(Term goal, TermList hypotheses);

/* ask.c. It may assume the first so many of the old version's facts, and these. */
bool follows(Proof *proof, Term goal, int facts, TermList assumed);

static inline bool follows_from_all(Proof *proof, Term goal) {
    return follows(proof, goal, proof->old.facts.count, (TermList){0});
}

#endif
