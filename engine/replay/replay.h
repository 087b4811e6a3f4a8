/* Exact runs of a function with real memory and real calls, and a search for the inputs that take them to new places.
 * Where engine/run gives up on a pointer or a callee, these go on. A run ends as soon as it would do something
 * undefined or depend on an approximation, so everything that an observer sees can really happen. */
#ifndef HOLDFAST_ENGINE_REPLAY_REPLAY_H
#define HOLDFAST_ENGINE_REPLAY_REPLAY_H

#include "engine/flow/flow.h"
#include "engine/random.h"

/* A value, and a hint at how to change it: it moves roughly as `input` does, shifted left by `shift`. */
typedef struct {
    Wide number;
    int input; /* its place among the run's inputs, or NONE */
    short shift;
    bool is_negated, is_inexact;
} Datum;

typedef struct {
    uint64_t identity; /* the same in every run */
    Wide value;
    const Variable *variable;   /* a parameter or a local, or the view that it was read through; may be NULL */
    const Statement *statement; /* the call that returned it, or NULL */
    Type type;
    uint64_t address; /* for memory */
    int owner;        /* for memory, the input that points at its object; or NONE */
    const char *object_name;
} ReplayInput;

typedef struct Replay Replay;

/* Each is called only for the function under test, and not in a recursive call of it. */
typedef struct {
    void (*start)(Replay *replay, void *context);
    void (*edge)(Replay *replay, Edge edge, void *context);
    void (*statement)(Replay *replay, const Statement *statement, void *context); /* before it runs */
    void (*failure)(Replay *replay, const Statement *check, void *context);
    void (*finish)(Replay *replay, int block, Datum result, void *context);
    void *context;
    const bool *is_of_interest; /* for each block: something that is watched can still be reached from it */
    const bool *is_opaque;      /* for each statement: within this call, nothing is assumed of unknown functions */
} Observer;

/* Runs the function again and again, until the steps are spent. */
void replay_search(const Flow *flow, const Observer *observer, long steps);
/* Leaves at most so many. */
void replay_limit(Replay *replay, long steps);
/* The run has come to what is being looked for, so its inputs deserve more variation. */
void replay_note_progress(Replay *replay);

Datum replay_operand(Replay *replay, Operand operand);
/* Makes a moment at which memory can be read later. */
int replay_moment(Replay *replay);
/* An element of a view, at a moment or with NONE now. It is inexact where the program could not have read it. */
Datum replay_peek(Replay *replay, const Variable *view, const Datum indexes[2], int moment);
/* Lets the search try for each outcome of a comparison; `key` tells comparisons apart. `unit` is the least
 * distance between two values, or 0 when only equality matters. */
void replay_compare(Replay *replay, uint64_t key, Datum left, Datum right, int unit);
/* `result`, with the hint that an operation on these operands passes on. */
Datum replay_derive(Replay *replay, Op op, Datum x, Datum y, Wide result);

int replay_input_count(const Replay *replay);
/* As source text, or NULL for an input that has no name. */
const char *replay_input_name(const Replay *replay, int input);
const ReplayInput *replay_input(const Replay *replay, int input);
/* Addresses are made up, so a pointer is written from the input or object that it points into. NULL if into none. */
const char *replay_pointer_text(Replay *replay, Wide address, int stride);

static inline Datum datum_of(Wide number) {
    return (Datum){.number = number, .input = NONE};
}

static inline Datum datum_inexact(void) {
    return (Datum){.input = NONE, .is_inexact = true};
}

#endif
