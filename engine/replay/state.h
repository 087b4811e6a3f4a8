/* What the parts of a replay share. */
#ifndef HOLDFAST_ENGINE_REPLAY_STATE_H
#define HOLDFAST_ENGINE_REPLAY_STATE_H

#include "engine/replay/replay.h"
#include "engine/replay/table.h"

enum { MOST_SHIFT = 60 }; /* of a hint, either way */

/* The inputs of one run: these few by name, and the rest drawn from the seed. */
typedef struct Choice {
    uint64_t identity;
    Wide value;
    const struct Choice *earlier;
} Choice;

typedef struct {
    uint64_t seed;
    const Choice *choices;
    int patience; /* in steps */
} Script;

/* An object's memory. It keeps its number, and so its addresses, from run to run. */
typedef struct {
    const Object *declared; /* NULL for what an input points at */
    const char *name;
    int64_t size; /* negative when any */
    bool is_local;
    /* For one run: */
    int run, owner;
    int first_clobber, last_clobber; /* moments; 0 for never */
} Region;

typedef struct {
    Datum datum;
    bool is_set;
} Register;

typedef struct {
    const Function *function;
    Register *registers;
    uint64_t identity; /* of this call */
    int depth;
} Frame;

typedef struct Explorer Explorer;

struct Replay {
    const Flow *flow;
    const Observer *observer;
    Explorer *explorer;
    Random random;
    Arena *lasting; /* the current arena lasts for one run only */
    int region_bits;
    LIST(Region) regions;
    Table region_numbers, callees, kinds;
    long steps_left;
    /* For one run: */
    int run;
    Script script;
    Table words, occurrences;
    LIST(ReplayInput) inputs;
    Frame *root, *frame;
    int steps, moment;
    int clobbered_since; /* the moment from which no memory is known; 0 for never */
    bool has_ended, has_progress, is_in_opaque_call;
};

/* inputs.c */
Datum input_choose(Replay *replay, ReplayInput input);
/* Another identity each time that it is asked for in a run. */
uint64_t input_next_identity(Replay *replay, uint64_t source);
uint64_t identity_of_text(const char *text);

/* regions.c */
Datum region_start(Replay *replay, uint64_t identity, Region shape);
/* NULL when the address lies in no object, as a null pointer does. */
Region *region_at(Replay *replay, Wide address);
Wide region_offset(const Replay *replay, Wide address);
bool region_holds(Replay *replay, Wide address, Wide size);

/* memory.c. An access that is undefined or inexact ends the run. */
Datum memory_load(Replay *replay, const Variable *view, const Datum indexes[2]);
void memory_store(Replay *replay, const Variable *view, const Datum indexes[2], Datum value);
Datum memory_load_bytes(Replay *replay, Wide address, int size);
void memory_store_bytes(Replay *replay, Wide address, int size, Datum value);
void memory_clobber(Replay *replay, Datum address);

/* machine.c */
void machine_run(Replay *replay);
Datum machine_call(Replay *replay, const Function *callee, const Datum *arguments, int count);
void machine_forget_group(Replay *replay, const Statement *statement);

/* operations.c */
Datum operation_result(Replay *replay, const Statement *statement, const Datum values[3]);
uint64_t statement_key(const Replay *replay, const Statement *statement);

/* library.c: the number of a callee's model, or NONE; and its result, given at least three arguments. */
int library_find(const char *callee);
Datum library_call(Replay *replay, int model, const Datum *arguments);

/* calls.c */
Datum call_result(Replay *replay, const Statement *call);

static inline uint64_t identity_mix(uint64_t first, uint64_t second) {
    Random random = {first * 0xD6E8FEB86659FD93ULL + second};
    return random_next(&random);
}

#endif
