/* What the steps share that keep a pointer's object in variables. */
#ifndef HOLDFAST_ENGINE_SAFETY_FOLLOWER_H
#define HOLDFAST_ENGINE_SAFETY_FOLLOWER_H

#include "engine/safety/pointers.h"

typedef struct {
    Operand low, high;
    Operand start; /* null when the pointer is, or was made from null */
} Ends;

typedef struct {
    int low, high, start; /* plus one; 0 until they are made */
    bool has_shared_low;
    int changes; /* counts the assignments to them so far */
    /* In `t = p; p = t + 1`, the ends of p stay as they are: */
    int twin, twin_changes;
    const StatementList *twin_code;
} Moved;

typedef struct {
    Pointers pointers;
    const SafetyPlan *plan;
    Emitter emitter;
    Moved *moved;
    bool *is_callers; /* by family: all of its objects were passed */
} Follower;

static inline const Variable *variable_at(const Follower *follower, int number) {
    return &follower->emitter.function->variables.at[number];
}

/* ends.c */
bool has_ends(const Follower *follower, Operand pointer);
Ends variables_of(Follower *follower, int pointer);
Operand advanced(Follower *follower, Operand pointer, Operand bytes);
Operand low_end(Follower *follower, Operand pointer);
Operand room_of(Follower *follower, Operand pointer);
Operand back_of(Follower *follower, Operand pointer);
Operand room_to_hand_on(Follower *follower, Operand pointer);
void assign_silently(Follower *follower, int target, Operand value);
void start_afresh(Follower *follower, int pointer);
void define_with_ends(Follower *follower, const Statement *statement);
Operand start_of(Follower *follower, Operand pointer);
Operand whole_back_of(Follower *follower, Operand pointer);
void share_low_ends(Follower *follower);

/* lengths.c */
void presume_zero(Follower *follower, Operand pointer, Operand length);
bool is_stored_string(const Follower *follower, Operand pointer);
Operand length_if(Follower *follower, Operand condition, Operand length);
Operand length_of(Follower *follower, Operand pointer);
void read_letter(Follower *follower, const Statement *load);
void write_letter(Follower *follower, const Statement *store);
bool is_letter_of_string(const Follower *follower, const Statement *access, const View *view);
bool *find_callers_families(const Pointers *pointers);

#endif
