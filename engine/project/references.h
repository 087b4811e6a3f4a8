/* What a language with references, such as Java, takes for granted about null and about sizes. Its front end says in
 * links where a reference is used, and with pseudo-calls what the source declares; docs/ir.md lists those. */
#ifndef HOLDFAST_ENGINE_PROJECT_REFERENCES_H
#define HOLDFAST_ENGINE_PROJECT_REFERENCES_H

#include "engine/project/private.h"

/* What may be true of a variable's values, anywhere in its function. */
enum {
    /* These pass from a value to its copies. */
    IS_ARGUMENT = 1 << 0,
    IS_PRESUMED = 1 << 1, /* it comes from memory or from a call, and nothing suggests that it is null */
    IS_OWN_NULL = 1 << 2, /* the program's own code may have made it null */
    IS_DOUBTED = 1 << 3,  /* the author tests it, or declares that it may be null, so users may pass null */
    HOLDS_NULLS = 1 << 4, /* it is an array whose elements may be IS_OWN_NULL */
    IS_IN_FIELD = 1 << 5, /* a field holds it, or holds the array that does */
    /* These pass from a value back to what it was made of. */
    IS_COPY_TESTED = 1 << 6, /* some variable that it may be copied to is then compared with null */
    IS_NEEDED = 1 << 7,      /* a proof needs to know that it is not null */
    IS_SIZE = 1 << 8,        /* an array's size grows with it */
    /* These stay with one variable. */
    IS_COMPARED = 1 << 9,  /* with null; or a number, with a constant or an argument */
    IS_DECLARED = 1 << 10, /* an annotation says that it is not null */
    IS_OFFSET = 1 << 11,   /* it says where a part of an array starts */
};

struct References {
    unsigned *traits; /* by variable */
    int *last_tests;  /* by variable: one more than the id of its last comparison with null, or 0 */
    unsigned result;
    bool has_obligations;
    unsigned changes_contents; /* 1 if it or a callee changes an array or a collection that a field holds */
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
