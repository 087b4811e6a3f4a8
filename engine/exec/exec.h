/* The interpreter, as those who watch a run see it. run.h starts one run from a script, and explore.h searches through
 * many. An input is chosen when it is first read, so a run reports only the inputs that matter. */
#ifndef HOLDFAST_ENGINE_EXEC_EXEC_H
#define HOLDFAST_ENGINE_EXEC_EXEC_H

#include "engine/flow/flow.h"
#include "engine/random.h"

typedef struct Machine Machine;

/* What a value, or the way that a run has taken, rests on. */
typedef struct {
    bool is_inexact; /* on something that the IR does not model, so the real program may differ */
    bool varies;     /* on an input */
} Taint;

/* A value, and a hint at how to change it: it moves roughly as `input` does, shifted left by `shift`. */
typedef struct {
    Wide number;
    Taint taint;
    int input; /* its place among the run's inputs, or NONE */
    short shift;
    bool is_negated;
} Datum;

/* The value of a variable, or of one element of an array, that the function itself does not compute. */
typedef struct {
    const Statement *statement; /* what produced it; NULL for a value at the function's start */
    int occurrence;             /* how often that statement had run before */
    int variable;               /* NONE for memory that is reached by address */
    Wide indexes[2];
    Wide value;
} Given;

typedef struct {
    Given given;
    uint64_t identity;        /* the same in every run */
    const Variable *variable; /* or the view that it was read through; NULL for plain bytes */
    Type type;
    /* For memory that is reached by address: */
    uint64_t address;
    int owner; /* the input that points at its object, or NONE */
    const char *object_name;
} RunInput;

typedef struct {
    const Statement *statement;
    CheckKind kind;
    bool is_exact;   /* no approximation decided the way here, or the failure */
    bool is_certain; /* nor did any input */
    int input_count; /* how many had been read */
    bool has_index;
    Wide index, limit;
    bool is_of_unexpected_null; /* an input that the run chose to be null, and that no first run has tested */
} Failure;

/* What memory holds that a run has not written: any value, the one in its declaration, or one that nobody knows. */
typedef enum { FIRST_IS_INPUT, FIRST_IS_DECLARED, FIRST_IS_UNKNOWN } FirstValue;

/* A whole project, for runs that cross its files and show only what its users can cause. */
typedef struct {
    /* The body that a call reaches, with its memory by address; or NULL. */
    const Function *(*find)(void *context, const Statement *call);
    /* For plain bytes, the view is the pointer to their object. It and the object may be NULL. */
    FirstValue (*first_value)(void *context, const Variable *view, const Object *object, const Unit *unit);
    void *context;
    bool follows_recursion; /* far deeper than calls usually go */
    /* Only in a world that compares two versions. The unit that has this one's static objects; and whether a call of a
     * function with no body is something that users can see. */
    const Unit *(*home_of_statics)(void *context, const Unit *unit);
    bool (*is_visible)(void *context, const Statement *call);
    /* Whether both keep the same thing at a place, which is reached through a view or else through a pointer. */
    bool (*is_in_both)(void *context, const Variable *through, bool is_view, const Object *object);
    bool tries_nulls; /* the first run may use one that it was presumed never to get, for a fix to show */
    bool allocations_may_fail;
    bool takes_every_step; /* no loop is jumped through, so a real run ends as soon as this one */
} World;

/* Each may be NULL, and is called only for the function under test, not for those that it calls. In a world, their
 * failures are told too. */
typedef struct {
    void (*start)(Machine *machine, void *context);
    void (*edge)(Machine *machine, Edge edge, void *context);
    void (*statement)(Machine *machine, const Statement *statement, void *context); /* before it runs */
    void (*failure)(Machine *machine, const Failure *failure, void *context);
    void (*finish)(Machine *machine, int block, Datum result, void *context);
    void *context;
    void (*end)(Machine *machine, void *context); /* however the run has ended */
    /* In a search: a value to start from for an input. For a pointer, 1 asks for a new object. */
    bool (*suggest)(Machine *machine, const RunInput *input, Wide *value, void *context);
    /* In a world that compares: whether a second run is to follow on the same inputs; and each block of any callee. */
    bool (*repeats)(Machine *machine, void *context);
    void (*block)(Machine *machine, const Function *function, int block, void *context);
} Observer;

typedef LIST(const Statement *) StatementPointers;

/* The calls that have not returned yet, the outermost first. */
StatementPointers machine_calls(const Machine *machine);
bool interpreter_emulates(const char *callee);

bool machine_is_in_second_run(const Machine *machine);

/* Ends the run. */
void machine_stop(Machine *machine);

/* Looking changes nothing that the run rests on. What the program itself could not have read is inexact. */
Datum machine_peek(Machine *machine, Operand operand);
/* An element of an array now, when `moment` is NONE, or as it stood at a moment. Only views remember the past. */
Datum machine_peek_element(Machine *machine, int array, const Datum indexes[2], int moment);
/* Makes a moment at which memory can be read later. */
int machine_moment(Machine *machine);

/* Lets a search try for each outcome of a comparison; `key` tells comparisons apart. `unit` is the least distance
 * between two values, or 0 when only equality matters. */
void machine_compare(Machine *machine, uint64_t key, Datum left, Datum right, int unit);
/* `result`, with the taint and the hint that an operation on these operands passes on. */
Datum machine_derive(Machine *machine, Op op, Datum x, Datum y, Wide result);

/* As source text. `nameless` stands in for a variable that has no name, and may be NULL. */
const char *given_name(const Given *given, const Variable *variable, const char *nameless);

int machine_input_count(const Machine *machine);
const RunInput *machine_input(const Machine *machine, int input);
/* As source text, or NULL for an input that has no name. */
const char *machine_input_name(const Machine *machine, int input);
/* The same for one that is only being chosen. */
const char *run_input_name(const Machine *machine, const RunInput *input);
/* Addresses are made up, so a pointer is written from the input or object that it points into. NULL if into none. */
const char *machine_pointer_text(Machine *machine, Wide address, int stride);

static inline Taint taint_join(Taint first, Taint second) {
    return (Taint){first.is_inexact || second.is_inexact, first.varies || second.varies};
}

static inline Datum datum_of(Wide number) {
    return (Datum){.number = number, .input = NONE};
}

static inline Datum datum_inexact(void) {
    return (Datum){.taint.is_inexact = true, .input = NONE};
}

static inline bool is_inexact(Datum datum) {
    return datum.taint.is_inexact;
}

#endif
