/* What the steps of promotion share. */
#ifndef HOLDFAST_ENGINE_MEMORY_PRIVATE_H
#define HOLDFAST_ENGINE_MEMORY_PRIVATE_H

#include "engine/memory/memory.h"
#include "engine/table.h"

#include <string.h>

/* The size of a place that has no known end. */
enum { UNBOUNDED = -1 };

/* What is known about where an access lands. With nothing set, it is anywhere that a pointer can reach. */
typedef struct {
    int object; /* the address of the declared object that it lies in, or NONE */
    int base;   /* the pointer that it is reached through, or NONE */
    bool has_extent;
    int64_t offset, size; /* in bits, from the base, or without one from the object */
    /* For one field of every element of an array, in bytes. The field lies at `phase`, and again after each `step`. */
    int64_t step, phase, width;
    const char *kind;
    const View *view; /* NULL for a write that is no store */
    bool is_buffer;   /* it lies where a pointer leads with no field on the way, as in `buf[i]` or `memcpy(buf, …)` */
    int family, block; /* of that pointer */
} Place;

/* A change to memory. It becomes a group once all of the function's variables are known. */
typedef struct {
    Place place;
    Cause cause;
    int assigned;            /* the variable that gets the stored value, and so is not forgotten; or NONE */
    bool is_update;          /* as in `s->n++`, where the read shows that the memory had the store's type already */
    bool has_next;           /* the next write belongs to the same call */
    const Assigned *unnamed; /* the callee's object that it lands in, when this function has no name for that */
} Write;

/* A byte count as a sum, exact modulo the size of the address space. */
typedef struct {
    int variable;
    Wide factor;
} Addend;

typedef struct {
    LIST(Addend) addends;
    Wide constant;
} Offset;

/* A pointer as an offset from an object, or from a named pointer, or from neither. */
typedef struct {
    int object, base;
    int into; /* an object that it is known to point into, at whatever offset */
    Offset offset;
    int family, block; /* as in Usage; 0 when they are not known */
} Traced;

/* What holds of a front end's variable throughout the function. */
typedef struct {
    int assignments;
    const Statement *definition; /* the last of them */
    bool is_cursor;  /* a pointer that takes part in arithmetic, or a view that such a pointer is read from */
    int family;      /* a number that all pointers share which the function makes from one another */
    int block;       /* the allocation that all its values come from, or 0 */
    bool has_struct; /* of the variable that a family is numbered after: one of its pointers is to a struct */
} Usage;

typedef struct {
    Function *function; /* until groups_make has run, a statement's group is its number among the writes */
    Environment environment;
    bool is_typed; /* the kinds of two places can keep them apart */
    int own_variables;
    Usage *usage;
    bool *is_given_away; /* by allocation: other pointers than its own may lead there */
    int *sole_predecessor;
    int block;                  /* that is being rewritten */
    IntList in_memory;          /* the variables that have a place */
    LIST(const Place *) places; /* by variable */
    LIST(Write) writes;
    Table members;
} Memory;

/* survey.c */
Memory memory_begin(Function *function);
void memory_find_families(Memory *memory);
/* The variable or view that a pointer was read from. */
int source_of_pointer(const Memory *memory, int pointer);
void memory_add_place(Memory *memory, int variable, Place place);
/* Returns its number. */
int memory_add_write(Memory *memory, Write write);
void memory_append(Memory *memory, Statement statement);

/* blocks.c */
void memory_find_blocks(Memory *memory);

/* trace.c. Both read back from the end of the block that is being rewritten. */
Traced trace_pointer(const Memory *memory, Operand pointer);
/* The statement that gave a temporary its value, provided that running it here would give the same one; or NULL. */
const Statement *trace_definition(const Memory *memory, Operand temporary);
/* The offset counted in elements, or absent when it may fall between two. It appends what computes that. */
Operand offset_as_index(Memory *memory, Offset offset, int element_size, Site site);

/* places.c */
Place place_of_access(const Memory *memory, const View *view, Traced pointer);
Write write_of_forget(const Memory *memory, const Statement *forget);
bool may_be_buffer(const Memory *memory, const Place *place);
Write write_of_barrier(void);

/* alias.c */
/* Whether nothing but the function's own statements can reach it. */
bool place_is_private(const Memory *memory, const Place *place);
/* Whether it lies under a parameter that still has the value that it was passed. */
bool place_is_under_argument(const Memory *memory, const Place *place);
bool place_is_constant(const Memory *memory, const Place *place);
/* Another thread may write at any time whatever it can reach, so such memory gets no variable. */
bool place_is_raced(const Memory *memory, const Place *place);
bool write_may_change(const Memory *memory, const Write *write, int variable);
/* Marks the variables that cannot hold just any value. */
void places_mark_constrained(Memory *memory);

/* names.c. An access as a variable, and the indexes into it. */
typedef struct {
    int variable; /* NONE when the source has no name for what is accessed */
    OperandList indexes;
} Named;

/* `place` gains what the name tells about it. */
Named name_access(Memory *memory, const Statement *access, Traced pointer, Place *place);

/* contents.c */
/* Whether the variable is a temporary that holds a new array, until a local takes it. */
bool holds_new_array(const Memory *memory, Operand pointer);
/* After the copy by which a local takes a new array, appends the stores that gave the array its elements. */
void append_first_elements(Memory *memory, const Statement *copy);
/* For a `\sized` call, appends the assignment of the length under the field that was just stored. */
void append_stored_length(Memory *memory, const Statement *sized);

/* calls.c */
/* For a call whose effects are known. Returns the first of a chain of writes, or NONE. */
int add_writes_of_call(Memory *memory, const Statement *call);
/* In the arena that it is given; NULL when the function may write anything. */
const AssignedList *summarise_writes(const Memory *memory, Arena *arena);
/* The named pointer that an argument is a copy of, or the argument itself. */
Operand argument_by_name(const Memory *memory, Operand argument);
/* Values pass to an inlined callee only through variables that the caller has too, so this makes them. */
void name_what_callee_names(Memory *memory, const Statement *call);
/* The same for what passes from one pointer to another, as in `s = stream->state`. */
void name_what_copies_name(Memory *memory);

/* constants.c */
/* False unless a load through the view reads a constant table. */
bool range_of_constant(const Memory *memory, const Variable *array, Traced pointer, Range *range);
void append_range(Memory *memory, int variable, Range range, Site site);

/* groups.c */
void groups_make(Memory *memory);

/* compact.c. Drops the address arithmetic that nothing reads any more, and the variables that nothing mentions. */
void function_compact(Function *function);

static inline Variable *memory_variable(const Memory *memory, int number) {
    return &memory->function->variables.at[number];
}

static inline const Object *memory_object(const Memory *memory, int address) {
    return memory_variable(memory, address)->object;
}

static inline bool calls(const Statement *statement, const char *callee) {
    return statement->callee && strcmp(statement->callee, callee) == 0;
}

static inline bool offset_is_zero(Offset offset) {
    return offset.addends.count == 0 && offset.constant == 0;
}

#endif
