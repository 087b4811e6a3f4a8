/* What the functions of libraries do, as data. docs/library.md has the notation. A row becomes statements around the
 * call, which proofs and runs then read like any others. */
#ifndef HOLDFAST_ENGINE_LIBRARY_LIBRARY_H
#define HOLDFAST_ENGINE_LIBRARY_LIBRARY_H

#include "engine/safety/safety.h"
#include "engine/table.h"

typedef enum { STEP_REQUIRES, STEP_WRITES, STEP_LENDS, STEP_RETURNS, STEP_SETS, STEP_ENSURES } RowStepKind;

typedef struct {
    RowStepKind kind;
    CheckKind check;
    bool is_fact;                 /* a `sets` that only tells what the field holds */
    const Variable *every;        /* the field that is written in every object, or NULL */
    const Syntax *first, *second; /* the second may be NULL, and so is the first for `writes ...` */
    bool reads_bytes;             /* it names a field that stands for all the bytes under a pointer */
} RowStep;

typedef enum {
    MEMORY_USES,
    MEMORY_POINTS,
    MEMORY_READS,
    MEMORY_PRINTS,
    MEMORY_FILLS,
    MEMORY_LEAVES,
    MEMORY_COPIES,
    MEMORY_APART,
    MEMORY_ALLOCATES,
    MEMORY_KIND_COUNT
} MemoryClauseKind;

/* What a function needs of the memory under a parameter, or makes of it. */
typedef struct {
    MemoryClauseKind kind;
    int position;       /* NONE for the result */
    const Syntax *size; /* may be NULL */
    int source;         /* the other parameter of `copies` and `apart` */
} MemoryClause;

/* What the parameter before the further arguments is. */
typedef enum { FORMAT_NONE, FORMAT_PRINTF, FORMAT_SCANF } FormatKind;

typedef struct {
    const char *symbol, *place; /* the place is FILE:LINE */
    TextList parameters;
    bool has_rest; /* it takes further arguments */
    LIST(RowStep) steps;
    LIST(MemoryClause) memory;
    FormatKind format;
    const Syntax *is_complete; /* of an input: when it has filled what it writes. NULL for always */
    bool writes_anything, writes_library, writes_errno, is_input, feeds_input, is_overridable;
    const Syntax *nullable;  /* when its result may be null though no element is; or NULL */
    const Syntax *emulation; /* the call by which a run carries it out, or NULL */
    bool returns_new, may_throw, calls_back;
    bool is_emulated;  /* this copy is for runs, and has an emulation */
    bool is_installed; /* and not the user's */
} Row;

typedef struct {
    Table rows;            /* by symbol */
    LIST(Variable) fields; /* the views that rows may name */
    bool is_lent;          /* the program gives the C library buffers or functions to keep */
    bool uses_spare_bytes; /* the program asks how much more than it wanted a block has */
} Library;

/* Adds a file's rows, which replace earlier ones of the same symbols. Returns an error that names the line, or NULL. */
const char *library_read(Library *library, const char *path, bool is_installed);

/* The row for a call that has no body in the program, or NULL. */
const Row *library_row(const Library *library, const Statement *call);

/* The same, even where the front end has said what the call writes. */
const Row *library_row_of_any(const Library *library, const Statement *call);
const Row *library_row_named(const Library *library, const char *symbol);

/* The row without the clauses that speak of a string's length, which a run would take from nowhere, and without those
 * that its emulation sees to. */
const Row *row_for_interpreter(const Row *row);

/* NONE for a name that is no parameter. */
int row_position(const Row *row, const char *name);
/* The number of the clause that says how much it writes under a parameter, or NONE. */
int row_filling(const Row *row, int position);

/* lending.c: sets `is_lent`; and whether a call, or with NULL any call, gives the library something to keep. */
void library_survey(Library *library, UnitList units);
bool library_call_lends(const Row *row, const Statement *call);

/* The view that a member such as `.size` stands for, or NULL. */
const Variable *library_field(const Library *library, const char *member);

/* Appends what stands for the call. Unless the environment is trusted, a row that rests on it says nothing but that its
 * obligations are open. */
void library_expand(const Library *library, const Row *row, Emitter *emitter, Statement call, bool trusts_environment);

/* tables.c. glibc's headers turn `isalpha(c)` into a look at a table. This turns that into the call again. */
Function *library_undo_tables(const Function *function);

/* hooks.c. A call through a pointer with a name such as `allocate` or `zfree`, as one of the function that it stands
 * for. False for any other call. */
bool library_call_of_hook(const Function *function, const StatementList *code, const Statement *call, Statement *plain);

#endif
