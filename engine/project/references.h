/* What a language with references, such as Java, takes for granted about null and about sizes. Its front end says in
 * links where a reference is used, and with pseudo-calls what the source declares; docs/ir.md lists those. */
#ifndef HOLDFAST_ENGINE_PROJECT_REFERENCES_H
#define HOLDFAST_ENGINE_PROJECT_REFERENCES_H

#include "engine/project/private.h"

/* What may be true of a variable's values, anywhere in its function. */
enum {
    /* These pass from a value to its copies. */
    IS_ARGUMENT = 1,
    IS_PRESUMED = 2,  /* it comes from memory or from a call, and nothing suggests that it is null */
    IS_OWN_NULL = 4,  /* the program's own code may have made it null */
    IS_DOUBTED = 8,   /* the author tests it, or declares that it may be null, so users may pass null */
    HOLDS_NULLS = 16, /* it is an array whose elements may be IS_OWN_NULL */
    /* These pass from a copy back to its source. */
    IS_COMPARED = 32,    /* with null; or a number, with a constant or an argument */
    IS_COPY_TESTED = 64, /* some variable that it may be copied to IS_COMPARED */
    IS_NEEDED = 128,     /* a proof needs to know that it is not null */
    IS_SIZE = 256,       /* an array's size grows with it */
    IS_DECLARED = 512,   /* an annotation says that it is not null */
};

struct References {
    unsigned *traits; /* by variable */
    int *last_tests;  /* by variable: one more than the id of its last comparison with null, or 0 */
    unsigned result;
    bool has_obligations;
    unsigned changes_contents; /* 1 if it or a callee stores an element, or changes a collection */
};

static inline unsigned traits_of(const Node *node, Operand operand) {
    if (operand.variable < 0)
        return operand.variable == OPERAND_CONSTANT && operand.constant == 0 ? IS_OWN_NULL : 0;
    return node->references->traits[operand.variable];
}

/* Whether its use rests on nothing but what the function's own text takes for granted. */
static inline bool is_only_presumed(unsigned traits) {
    return (traits & (IS_PRESUMED | IS_ARGUMENT | IS_OWN_NULL | IS_DOUBTED | IS_COMPARED)) == IS_PRESUMED;
}

static inline bool is_marker(const Statement *statement, const char *name) {
    return statement->op == OP_CALL && statement->callee && statement->operands.count == 1 &&
           strcmp(statement->callee, name) == 0;
}

/* nulls.c. The row of a call that has no body, or NULL. */
const Row *row_of_call(const Project *project, const Statement *call);

#endif
