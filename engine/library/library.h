/* What the functions of libraries do, as data. docs/contracts.md has the notation. A row becomes statements around the
 * call, which proofs and runs then read like any others. */
#ifndef HOLDFAST_ENGINE_LIBRARY_LIBRARY_H
#define HOLDFAST_ENGINE_LIBRARY_LIBRARY_H

#include "engine/logic/compile.h"
#include "engine/table.h"

typedef enum { STEP_REQUIRES, STEP_WRITES, STEP_RETURNS, STEP_SETS, STEP_ENSURES } RowStepKind;

typedef struct {
    RowStepKind kind;
    CheckKind check;
    const Syntax *first, *second; /* the second may be NULL, and so is the first for `writes ...` */
} RowStep;

typedef struct {
    const char *symbol, *place; /* the place is FILE:LINE */
    TextList parameters;
    bool has_rest; /* it takes further arguments */
    LIST(RowStep) steps;
    bool writes_anything, writes_library, is_input, is_overridable;
    bool is_installed; /* and not the user's */
    bool reads_bytes;  /* it names a field that stands for all the bytes under a pointer */
} Row;

typedef struct {
    Table rows;            /* by symbol */
    LIST(Variable) fields; /* the views that rows may name */
} Library;

/* Adds a file's rows, which replace earlier ones of the same symbols. Returns an error that names the line, or NULL. */
const char *library_read(Library *library, const char *path, bool is_installed);

/* The row for a call that has no body in the program, or NULL. */
const Row *library_row(const Library *library, const Statement *call);

/* The view that a member such as `.size` stands for, or NULL. */
const Variable *library_field(const Library *library, const char *member);

/* Appends what stands for the call. Unless the environment is trusted, a row that rests on it says nothing but that its
 * obligations are open. */
void library_expand(const Library *library, const Row *row, Emitter *emitter, Statement call, bool trusts_environment);

#endif
