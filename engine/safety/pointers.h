/* One look at what a function does with each of its pointers, without regard to order. */
#ifndef HOLDFAST_ENGINE_SAFETY_POINTERS_H
#define HOLDFAST_ENGINE_SAFETY_POINTERS_H

#include "engine/safety/safety.h"

/* Where a pointer's values may come from. These pass from a variable to its copies. */
enum {
    FROM_MEMORY = 1, /* or from code that is not in sight */
    FROM_HEAP = 2,   /* an allocation in this function */
    FROM_CALLEE = 4, /* whose contract tells whether it is null */
    FROM_NULL = 8,
    FROM_OBJECT = 16, /* the address of a declared one */
    FROM_ARITHMETIC = 32
};

/* What is done with any member of a family: the pointers that are made from one another, or read from one field. */
enum {
    IS_TESTED = 1, /* for null */
    IS_USED = 2,   /* in a way that null does not survive */
    IS_INDEXED = 4,
    IS_STRING = 8,
    IS_WRITTEN = 16,
    IS_STRUCT = 32,
    IS_MEASURED = 64 /* some statement asks about its object */
};

typedef struct {
    const Function *function;
    const SafetyPlan *plan;
    unsigned *origins; /* by variable */
    int *families;
    unsigned *uses;                /* by family */
    const Statement **definitions; /* of the variables that have one only */
} Pointers;

Pointers pointers_survey(const Function *function, const SafetyPlan *plan);

static inline bool is_pointer(const Function *function, Operand operand) {
    return operand.variable >= 0 && function->variables.at[operand.variable].type.is_pointer;
}

static inline unsigned uses_of(const Pointers *pointers, int variable) {
    return pointers->uses[pointers->families[variable]];
}

/* The author takes it not to be null, and nothing in sight says otherwise. */
static inline bool is_presumed_non_null(const Pointers *pointers, int variable) {
    unsigned origins = pointers->origins[variable];
    return !(uses_of(pointers, variable) & IS_TESTED) && !(origins & (FROM_NULL | FROM_CALLEE)) &&
           (origins & (FROM_MEMORY | FROM_HEAP));
}

/* It is taken to point at a whole object of its type. Callers answer for a parameter that is no struct. */
static inline bool is_presumed_whole(const Pointers *pointers, int variable) {
    unsigned origins = pointers->origins[variable];
    unsigned uses = uses_of(pointers, variable);
    if (origins & (FROM_HEAP | FROM_OBJECT | FROM_ARITHMETIC))
        return false;
    return (uses & IS_STRUCT) || ((origins & FROM_MEMORY) && !(uses & IS_INDEXED));
}

#endif
