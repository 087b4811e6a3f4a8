/* The state of a run. An arbitrary value is chosen when first read, so only the inputs that matter are reported. */
#ifndef HOLDFAST_ENGINE_RUN_MACHINE_H
#define HOLDFAST_ENGINE_RUN_MACHINE_H

#include "engine/run/run.h"

enum { FROM_INPUT = 1, FROM_APPROXIMATION = 2 };

/* Each pointer input is a separate object, and objects lie this many bits apart. */
enum { OBJECT_BITS = 22 };

typedef struct {
    Wide number;
    unsigned taint;
} Value;

typedef struct Elements Elements;

typedef struct {
    Value value; /* for an array, that of the elements not yet stored */
    bool is_chosen;
    const Statement *source;
    int occurrence;
    Elements *elements;
} Cell;

struct Machine {
    const Function *function;
    RunPlan plan;
    Run run;
    Cell *cells;
    int *occurrences;
    unsigned taint; /* of the way so far */
    int objects, decisions;
    Wide *drawn;      /* for each statement, the last random input that it gave */
    IntList pointers; /* the variables that name memory */
    long forgotten;   /* how many times a variable was */
    bool has_pointed_memory, has_ended;
};

Value machine_read(Machine *machine, Operand operand);
void machine_write(Machine *machine, int variable, Value value);
void machine_copy(Machine *machine, int target, int source);
void machine_forget(Machine *machine, int variable, const Statement *statement);
Value machine_load(Machine *machine, int array, const Value indexes[2]);
void machine_store(Machine *machine, int array, const Value indexes[2], Value value);
void machine_step(Machine *machine, const Statement *statement);

#endif
