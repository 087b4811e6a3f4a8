/* One look at what a function does with each of its pointers, without regard to order. */
#ifndef HOLDFAST_ENGINE_SAFETY_POINTERS_H
#define HOLDFAST_ENGINE_SAFETY_POINTERS_H

#include "engine/safety/safety.h"

#include <string.h>

/* Where a pointer's values may come from. These pass from a variable to its copies. */
enum {
    FROM_MEMORY = 1, /* or from code that is not in sight */
    FROM_HEAP = 2,   /* an allocation in this function */
    FROM_CALLEE = 4, /* whose contract tells whether it is null */
    FROM_NULL = 8,
    FROM_OBJECT = 16, /* the address of a declared one */
    FROM_ARITHMETIC = 32,
    FROM_FIELD = 256, /* an array in a struct */
    FROM_CALLER = 64, /* a parameter */
    FROM_STATIC = 128 /* an object that outlasts the call */
};

/* What is done with any member of a family: the pointers that are made from one another, or read from one field. */
enum {
    IS_TESTED = 1, /* for null */
    IS_USED = 2,   /* in a way that null does not survive */
    IS_INDEXED = 4,
    IS_STRING = 8, /* its length is of interest */
    IS_WRITTEN = 16,
    IS_STRUCT = 32,
    IS_MEASURED = 64,    /* some statement asks about its object */
    NEEDS_ZERO = 128,    /* it is read up to a zero */
    IS_FILLED = 256,     /* a library's function writes a string there */
    HAS_OWN_START = 512, /* a member may be null though its object's low end is not */
    IS_LENT = 1024       /* to code that is not in sight */
};

typedef struct {
    const Function *function;
    const SafetyPlan *plan;
    unsigned *origins; /* by variable */
    int *families;
    unsigned *uses; /* by family */
    /* A test of what `strchr(s, c)` returns is no test of s. So for null there are smaller families. */
    int *kin;
    unsigned *null_uses;
    int *first_need, *first_write; /* by family: the lines, or 0 */
    int line;                      /* that is being looked at */
    bool *is_assigned;
    const Statement **definitions; /* of the variables that have one only */
} Pointers;

Pointers pointers_survey(const Function *function, const SafetyPlan *plan);

static inline bool is_pointer(const Function *function, Operand operand) {
    return operand.variable >= 0 && function->variables.at[operand.variable].type.is_pointer;
}

static inline unsigned uses_of(const Pointers *pointers, int variable) {
    return pointers->uses[pointers->families[variable]] | pointers->null_uses[pointers->kin[variable]];
}

static inline bool is_call_of(const Statement *statement, const char *callee) {
    return statement->op == OP_CALL && statement->callee && strcmp(statement->callee, callee) == 0;
}

/* A float or a whole struct has no view, so the front end tells of its bytes by a pseudo-call. 0 for any other
 * statement. */
int bytes_accessed_by(const Statement *statement);

/* The start of the array field that the pointer is always made from, or NONE. */
int field_under(const Pointers *pointers, int variable);
/* The pointer to the struct that such a field lies in, and how far into it. */
int struct_around(const Pointers *pointers, int field, Wide *offset);

/* demands.c */
bool statement_has_effect(const Statement *statement, const SafetyPlan *plan);
Demands pointers_demands(const Pointers *pointers, const bool *is_size);

/* The author takes it not to be null, and nothing in sight says otherwise. */
static inline bool is_presumed_non_null(const Pointers *pointers, int variable) {
    unsigned origins = pointers->origins[variable];
    unsigned doubtful = FROM_NULL | FROM_CALLEE | (pointers->plan->tests_allocations ? FROM_HEAP : 0);
    return pointers->plan->presumes && !(uses_of(pointers, variable) & IS_TESTED) && !(origins & doubtful) &&
           (origins & (FROM_MEMORY | FROM_HEAP));
}

/* It is taken to point at a whole object of its type. Callers answer for a parameter that is no struct. */
static inline bool is_presumed_whole(const Pointers *pointers, int variable) {
    unsigned origins = pointers->origins[variable];
    unsigned uses = uses_of(pointers, variable);
    if (!pointers->plan->presumes || (origins & (FROM_HEAP | FROM_OBJECT | FROM_ARITHMETIC)))
        return false;
    bool may_be_an_end = (origins & FROM_CALLEE) && pointers->function->variables.at[variable].stride == 1;
    return (uses & IS_STRUCT) || ((origins & (FROM_MEMORY | FROM_CALLEE)) && !(uses & IS_INDEXED) && !may_be_an_end);
}

/* It is only read, and up to a zero. */
static inline bool is_read_as_string(const Pointers *pointers, int variable) {
    return (uses_of(pointers, variable) & (NEEDS_ZERO | IS_WRITTEN | IS_FILLED)) == NEEDS_ZERO &&
           !(pointers->origins[variable] & FROM_HEAP);
}

#endif
