/* What is missing for a function's open obligations: guesses for contracts, and the value to blame. */
#ifndef HOLDFAST_ENGINE_EXPLAIN_ABDUCE_H
#define HOLDFAST_ENGINE_EXPLAIN_ABDUCE_H

#include "engine/teach/teach.h"

typedef enum {
    GUESS_ENTRY,     /* holds at the function's entry */
    GUESS_INVARIANT, /* worth trying only as the invariant of a type, or of a file's statics */
    GUESS_SHAPE,     /* the function's own code takes it for granted of an array */
    GUESS_RESULT,    /* a callee returns this */
    GUESS_KIND_COUNT
} GuessKind;

typedef struct {
    GuessKind kind;
    int call;         /* for a result: the statement */
    int check;        /* the statement that it is made for */
    const char *text; /* with _N for variable N */
} Guess;

typedef LIST(Guess) GuessList;

GuessList abduce(Analysis *analysis);

/* What must hold, and the path that leads there. For an assert, whose failure is a place, that is its last test. */
Term obligation_goal(const Obligation *obligation, const Path **path);

/* blame.c. The value of which too little is known. */
typedef struct {
    Role role;            /* ROLE_INITIAL, ROLE_HEAD or ROLE_FRESH; ROLE_NONE when there is none to name */
    int variable;         /* or NONE */
    int head;             /* of the loop that changes it, or NONE */
    bool is_tested_first; /* that loop may end at its head, as a `for` or a `while` does */
} Blame;

Blame blame(const Analysis *analysis, const Obligation *obligation);

#endif
