/* What the parts of the interpreter share. */
#ifndef HOLDFAST_ENGINE_EXEC_MACHINE_H
#define HOLDFAST_ENGINE_EXEC_MACHINE_H

#include "engine/exec/exec.h"
#include "engine/exec/scale.h"
#include "engine/table.h"

enum { LONGEST_C_STRING = 4096 };
enum { MOST_SHIFT = 60 }; /* of a hint, either way */

/* What differs between a scripted run and the runs of a search. */
typedef struct {
    /* Gives the input a value. For a pointer it may return false instead, which asks for a new object. */
    bool (*choose)(Machine *machine, RunInput *input);
    /* Hears of comparisons, as machine_compare describes. Without it, values carry no hints. */
    void (*compare)(Machine *machine, uint64_t key, Datum left, Datum right, int unit);
    /* Stands in for every call. May be NULL. */
    void (*call)(Machine *machine, const Statement *call);
    void *context;
    Random *random;
    /* Where the IR only approximates, the run guesses a value and goes on. Otherwise it ends once that matters. */
    bool guesses;
    /* A method hash covers no callee that was not inlined, so a run whose result is cached must not enter one. */
    bool enters_calls;
    const bool *is_opaque; /* for each statement: within this call, nothing is assumed of unknown functions */
    int skips_beyond;      /* a loop that would take more steps is jumped through, where it can be; 0 for never */
    const Scale *scale;    /* NULL for the program as it is */
    const World *world;    /* NULL for a run within one unit */
} Strategy;

/* Of an iterator: its collection's address or 0, and that one's size when the iterator was made. */
typedef struct {
    Wide collection, size;
    bool is_ordered;
} Walk;

/* An object's memory. It keeps its number, and so its addresses, from run to run. */
typedef struct {
    const Object *declared; /* NULL for what an input points at */
    const char *name;
    int64_t size; /* negative when any */
    bool is_local, is_zeroed;
    const Unit *unit; /* that declares it */
    /* For one run: */
    int run, owner;
    int length_input; /* that chose the length of the string in it, or NONE */
    bool has_start, is_touched, holds_no_null;
    int first_clobber, last_clobber; /* moments; 0 for never */
    Wide class;                      /* in Java; 0 when it is not known */
    const char *class_name;          /* of an input whose class the run chose: the first word here */
    int value;                       /* what `equals` compares */
    Walk walk;
    bool is_fixed;     /* a collection that throws when it is changed */
    bool is_unordered; /* a collection whose order no user sees */
    uint64_t filler;   /* the identity of the call outside the project that was handed its address, or 0 */
    /* As the run before left it: */
    int earlier_clobber;
    Wide earlier_class;
} Region;

/* A variable in one call. Until its value is chosen, it tells where that value comes from. */
typedef struct {
    Datum value; /* for an array, that of the elements not yet stored */
    bool is_chosen;
    int occurrence;
    uint64_t identity; /* where versions are compared: of the input that it will get */
    const Statement *source;
    struct Elements *elements;
} Cell;

typedef struct Frame {
    const Function *function;
    Cell *cells;
    int block, next;                  /* the statement to run */
    uint64_t code_identity, identity; /* of the function, and of this call of it */
    int depth;
    struct Frame *caller;
    const Statement *call;
} Frame;

/* A call that a test case must know of: one by the harness, or one of a function outside the project. */
typedef struct {
    const Statement *statement;
    const Function *body;   /* NULL for the second kind */
    const Datum *arguments; /* inexact where the run has not needed one */
    int occurrence, input_count;
    bool gives_inputs;
} LoggedCall;

/* Bytes of memory, as one access reaches them. */
typedef struct {
    Wide address;
    int size;
    Type type;
    const Variable *view; /* NULL for plain bytes */
} MemoryPlace;

/* A call that leaves the project, and that users can see. */
typedef struct {
    const Statement *statement;
    const Datum *arguments;
    const char **texts; /* for each argument, the string that the callee reads there, or NULL */
    bool *is_pointer;
} VisibleCall;

/* What a run has done, where versions are compared. */
typedef struct {
    LIST(MemoryPlace) writes;
    LIST(VisibleCall) calls;
    Table tested_nulls;     /* by the input's identity */
    uint64_t latest_source; /* of inputs outside the project */
    int blocks;             /* allocated, less those that were freed */
    Datum result;
    const Variable *result_variable; /* NULL for a constant, or no result */
    const char *exception;           /* the class that is about to be thrown */
    bool has_result, has_returned, has_stopped;
} Effects;

typedef struct Recording Recording;

struct Machine {
    const Function *function;
    const Language *language;
    Strategy strategy;
    Observer observer;
    Arena *lasting; /* outlives each run */
    int region_bits;
    LIST(Region) regions;
    Table region_numbers, callees, kinds, units;
    IntList bases; /* the function's pointers under which it names memory */
    int run, unit_count;
    struct RunState {
        Arena *scratch;
        Frame *frame;
        Table words, occurrences;
        LIST(RunInput) inputs;
        LIST(LoggedCall) calls; /* in a world */
        const Statement *call;  /* that is being emulated */
        Wide next_token;
        Wide measured;        /* the pointer whose object was last asked about */
        Recording *recording; /* of one iteration, or NULL */
        int next_recording;   /* the step at which another may begin */
        bool has_no_more_lines;
        Taint way;
        int steps, decisions, moment;
        int clobbered_since; /* the moment from which no memory is known; 0 for never */
        bool has_ended, is_in_opaque_call;
        Effects effects;
    } now, first; /* of two runs on the same inputs; without a `scratch` at other times */
};

/* machine.c. A machine can make many runs, each of about so many steps at most. `now` can be read until the next. */
Machine *machine_new(const Function *function, Strategy strategy, Observer observer);
void machine_run(Machine *machine, int steps);
void machine_free(Machine *machine);

/* accelerate.c. The first is called before each statement and each block's end, while a recording is being made. */
void accelerate_record(Machine *machine, const Block *block, const Statement *statement);
void accelerate_at_block(Machine *machine);

/* step.c */
void machine_step(Machine *machine, const Statement *statement);

/* calls.c */
void machine_call(Machine *machine, const Statement *call);

/* library.c: the number of the emulation of a callee, or NONE; and its result, given at least three arguments. */
int library_find(const char *callee);
Datum library_call(Machine *machine, int emulation, const Datum *arguments);

/* operations.c: for the statements from OP_COPY to OP_SELECT. */
Datum operation_result(Machine *machine, const Statement *statement, const Datum values[3], bool *overflows);

/* arithmetic.c */
typedef struct {
    Wide number;       /* in the target's type */
    bool overflows;    /* the exact result lies outside that type */
    bool is_undefined; /* a zero divisor, a bad shift count, or an overflow of a type that does not wrap */
} Calculation;

Calculation calculate(Op op, const Variable *target, Wide x, Wide y);

/* variables.c. A value that is written is brought into the variable's type. */
void frame_enter(Machine *machine, const Function *function, const Statement *call);
Datum variable_read(Machine *machine, Operand operand);
void variable_write(Machine *machine, int variable, Datum value);
void variable_copy(Machine *machine, int target, int source);
/* Gives arbitrary values to the statement's group and its target. */
void variables_forget(Machine *machine, const Statement *statement, bool are_inputs);
Datum array_load(Machine *machine, int array, const Datum indexes[2]);
void array_store(Machine *machine, int array, const Datum indexes[2], Datum value);

/* memory.c. An access that is undefined, or to an inexact address, ends the run. */
Datum memory_load(Machine *machine, const Variable *view, const Datum indexes[2]);
Datum memory_peek(Machine *machine, const Variable *view, const Datum indexes[2], int moment);
void memory_store(Machine *machine, const Variable *view, const Datum indexes[2], Datum value);
Datum memory_load_bytes(Machine *machine, Wide address, int size);
void memory_store_bytes(Machine *machine, Wide address, int size, Datum value);
/* As part of the input. */
void memory_give_bytes(Machine *machine, Wide address, int size, Datum value);
void memory_clobber(Machine *machine, Datum address);
/* In a second run: what a place holds now, and what it held when the first ended. */
Datum memory_after_second_run(Machine *machine, MemoryPlace place);
Datum memory_after_first_run(Machine *machine, MemoryPlace place);
/* Makes the memory that only the first run read an input of the second. False when the two were given different bytes.
 */
bool memory_join_inputs(Machine *machine);

/* effects.c, where versions are compared. A call is noted before it is made, unless it is entered. */
void effects_note_call(Machine *machine, const Statement *call);
void effects_note_return(Machine *machine, const Block *block, Datum result);
void effects_note_stop(Machine *machine, const Block *block);
bool effects_has_tested_null(const Machine *machine, Datum pointer);

/* variables.c: for the next value that a statement takes from outside. Unlike its statement's key, it is the same in
 * both versions. */
uint64_t identity_in_both_versions(Machine *machine, const Statement *statement);

/* inputs.c. A guess is inexact, and is not listed among the inputs. */
Datum input_choose(Machine *machine, RunInput input, bool is_guess);
/* How often `source` has been counted in this run before. */
int count_occurrence(Machine *machine, uint64_t source);
/* Another identity each time that it is asked for in a run. */
uint64_t next_identity(Machine *machine, uint64_t source);
uint64_t identity_of_text(const char *text);
/* Such as `s->items[2]`, for what a view reaches so many bytes into the object under `base`. */
const char *view_place_name(const Machine *machine, const Variable *array, const char *base, Wide offset);

/* extents.c. Those that give are pseudo-calls, with a pointer and a number. */
Datum extent_load(Machine *machine, const View *view, Datum pointer);
Datum extent_of_string(Machine *machine, Datum text);
/* A string's length, with the hint of the zero that ends it. */
Datum length_datum(Machine *machine, Datum text, int length, Datum zero);
Datum extent_give_allocated(Machine *machine, const Datum *arguments);
Datum extent_give_arguments(Machine *machine, const Datum *arguments);
Datum extent_give(Machine *machine, const Datum *arguments);
Datum extent_give_string(Machine *machine, const Datum *arguments);

/* regions.c */
Datum region_start(Machine *machine, uint64_t identity, Region shape);
/* NULL when the address lies in no object, as a null pointer does. */
Region *region_at(Machine *machine, Wide address);
Wide region_offset(const Machine *machine, Wide address);
bool region_holds(Machine *machine, Wide address, Wide size);

static inline bool machine_compares(const Machine *machine) {
    return machine->strategy.world && machine->strategy.world->is_visible;
}

/* There, a precondition on `s->size` says nothing of a call in which `s` is null. */
static inline bool machine_is_in_comparing_harness(const Machine *machine) {
    return machine_compares(machine) && !machine->now.frame->caller;
}

static inline bool are_in_one_region(const Machine *machine, Wide first, Wide second) {
    return first >> machine->region_bits == second >> machine->region_bits;
}

static inline const Variable *variable_of(const Machine *machine, int number) {
    return &machine->now.frame->function->variables.at[number];
}

/* The way that the run takes from here on rests on this too. */
static inline void machine_rely_on(Machine *machine, Taint taint) {
    machine->now.way = taint_join(machine->now.way, taint);
    machine->now.has_ended |= taint.is_inexact && !machine->strategy.guesses;
}

static inline void machine_approximate(Machine *machine) {
    machine_rely_on(machine, (Taint){.is_inexact = true});
}

static inline uint64_t identity_mix(uint64_t first, uint64_t second) {
    Random random = {first * 0xD6E8FEB86659FD93ULL + second};
    return random_next(&random);
}

static inline uint64_t statement_key(const Machine *machine, const Statement *statement) {
    return identity_mix(machine->now.frame->code_identity, (uint64_t)statement->id);
}

#endif
