/* What a library's function needs of memory, and what it makes of it. */
#ifndef HOLDFAST_ENGINE_LIBRARY_MEMORY_H
#define HOLDFAST_ENGINE_LIBRARY_MEMORY_H

#include "engine/library/format.h"
#include "engine/library/library.h"

typedef struct {
    Operand length;
    bool is_understood, may_have_zero;
} Printed;

typedef struct {
    const Library *library;
    const Row *row; /* may be NULL */
    Statement call;
    bool is_checked; /* the front end has checked the lengths for declared arrays */
    bool is_for_runs;
    /* What library_require_memory computes before the call: */
    OperandList sizes; /* by clause */
    Printed printed;
} MemoryUse;

/* memory.c. The first goes before all that stands for a call, and the second after. */
void library_require_memory(MemoryUse *use, Emitter *emitter);
void library_leave_memory(const MemoryUse *use, Emitter *emitter);
/* Only the part of that which says that an allocator's result overlaps nothing. `row` may be NULL. */
void library_leave_fresh(const Row *row, const Statement *call, Emitter *emitter);

/* requirements.c */
Operand library_string_length(const Library *library, Emitter *emitter, Operand text);
void library_require_string(const Library *library, Emitter *emitter, Operand text);
/* With no bytes to move, a pointer may be null. */
void library_require_bytes(Emitter *emitter, Operand pointer, Operand size);

/* printed.c. Requires the strings among the arguments. The length means something only if it `is_counted`. */
Printed library_count_printed(const Library *library, Emitter *emitter, const char *format, OperandList arguments,
                              bool is_counted);
/* Some number from `least` to `most`, which may be absent. */
Operand emit_some_count(Emitter *emitter, Operand least, Operand most);

#endif
