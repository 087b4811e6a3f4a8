/* What tells apart two runs on the same inputs, of an old version and of a new one. Whatever either run does not know
 * exactly counts as equal, so a difference that is found is one that the real programs show. */
#ifndef HOLDFAST_ENGINE_EXEC_DIFFERENCE_H
#define HOLDFAST_ENGINE_EXEC_DIFFERENCE_H

#include "engine/exec/exec.h"

/* Something that a version does, such as "returned 10" and "returns 10". */
typedef struct {
    const char *past, *present;
} Behaviour;

/* What a test would look at, and find of the old version. */
typedef struct {
    enum { EXPECTS_NOTHING, EXPECTS_RETURN, EXPECTS_EXCEPTION, EXPECTS_RESULT, EXPECTS_MEMORY } kind;
    const char *text; /* the exception, or a string in quotes */
    Type type;
    Wide number;  /* of a pointer, only whether it is null */
    Wide address; /* for memory */
    int size;
    const char *path;
} Expectation;

typedef struct {
    Behaviour old, new;
    Expectation expected;
} Difference;

/* Whether the run has come to an end that the program means: a return, an exception or an exit. */
bool run_has_ended_well(const Machine *machine);
/* Whether no approximation has decided its way. */
bool run_is_exact(const Machine *machine);
bool run_has_made_calls(const Machine *machine);

/* The rest are for the end of the second run, and put their texts in the current arena. */

/* False when the two were not given the same. Otherwise the second's inputs now include the first's. */
bool runs_join_inputs(Machine *machine);
/* How one of them ended, if it ended well. */
Difference runs_endings(Machine *machine);
bool runs_differ(Machine *machine, Difference *difference);

/* wording.c */
Behaviour behaviour_of(const char *past, const char *present, const char *rest);
/* Without a machine, from its kind alone. */
Behaviour failure_behaviour(Machine *machine, const Language *language, const Failure *failure);
/* A number, or what a pointer leads to. */
const char *value_text(Machine *machine, Datum value, const Variable *variable, bool is_of_first_run);
const char *quoted_text(const char *letters, int count);

#endif
