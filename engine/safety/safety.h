/* Memory safety for C. An access is safe when its pointer is not null, and its bytes lie in the pointer's object. Both
 * become checks, on what the pointer has before it and after it:
 *
 *     x = *p              check null p.start
 *                         check index p.back, p.back + p.room - 3
 *
 * A run reads those off its own memory. For a proof they are ordinary variables, which the learners relate to the
 * program's own. Whether the object is still alive is not asked. */
#ifndef HOLDFAST_ENGINE_SAFETY_SAFETY_H
#define HOLDFAST_ENGINE_SAFETY_SAFETY_H

#include "engine/logic/compile.h"

/* What a function does with its parameters, as a bit for each of the first positions. */
typedef struct {
    uint64_t non_null; /* it uses the pointer, and never tests it */
    uint64_t strings;  /* it walks the pointer up to a zero */
    uint64_t written;
    uint64_t structs; /* it uses fields under the pointer */
    uint64_t sizes;   /* it allocates so many bytes */
    uint64_t bounded; /* the next parameter is its count or its end, and the function goes by that */
    bool is_pure;
} Demands;

enum { DEMANDED_POSITIONS = 64 };

/* The width of a number that stands for the bytes which an object may have beyond those that are known. */
enum { SLACK_BITS = 61 };

typedef struct {
    const Variable *length; /* the view for a string's length */
    bool is_for_runs;
    bool is_trusted; /* pointers from memory that the function never tests are not null, and point at whole objects */
    bool presumes;   /* an obligation that rests on those beliefs is conditional */
    bool tests_allocations; /* the project allows for `malloc` to fail, so an untested result is no belief */
    /* NULL for a callee that has no body. */
    const Demands *(*demands_of)(void *context, const Statement *call);
    void *context;
} SafetyPlan;

/* obligations.c. A copy of a function by address, with the obligations of its accesses, sizes and shifts. */
Function *safety_add_obligations(const Function *function, const SafetyPlan *plan, Demands *demands);

/* progress.c. Adds to a function of its own making. */
void safety_add_progress(Function *function, const SafetyPlan *plan);

/* demands.c */
/* A loop up to and including `n` is a mistake, but one up to and including `last` is not. */
bool is_named_like_a_count(const char *name);
/* Whether the function compares with null what one of these calls returns. */
bool safety_tests_result(const Function *function, bool (*is_wanted)(void *context, const Statement *call),
                         void *context);

/* extents.c. For proofs, just before promotion: a copy that keeps each pointer's object in variables. */
Function *safety_follow_extents(const Function *function, const SafetyPlan *plan);

/* ghosts.c */
const Variable *ghost_view(Ghost ghost);
Operand emit_ghost(Emitter *emitter, Ghost ghost, Operand pointer);
/* These only tell what a view holds, and change no memory. */
void emit_known(Emitter *emitter, const Variable *view, Operand pointer, Operand value);
void emit_new_block(Emitter *emitter, Operand pointer, Operand size);
/* A check, and then the assumption that it held. `limit` may be absent. */
void emit_safety_check(Emitter *emitter, CheckKind kind, Operand value, Operand limit, int unit);
void emit_success(Emitter *emitter, Operand value, Operand limit);
/* That the pointer is not null, or that it has so many bytes before its object ends. */
void emit_require_non_null(Emitter *emitter, Operand pointer);
void emit_require_bytes(Emitter *emitter, Operand pointer, Operand size);
/* A check that is conditional on the text wherever it is not proved. */
void emit_presumption(Emitter *emitter, CheckKind kind, Operand holds, const char *text);
/* That so many bytes under one pointer are none of those under the other. obligations.c makes the check of it. */
void emit_require_apart(Emitter *emitter, Operand first, Operand second, Operand size);

/* What a run may take for granted of the object around a string from outside. */
typedef enum { STRING_IS_ALL, STRING_STARTS_IT, STRING_IN_MORE } StringObject;

/* In a run, puts a string of any length under a pointer from outside. */
void emit_some_string(Emitter *emitter, Operand pointer, StringObject object);
/* A string's length, which does not make the pointer count as a string. */
Operand emit_length_if_known(Emitter *emitter, const Variable *length, Operand pointer);
/* A call that only a run carries out. A type of no bits asks for no result. */
Operand emit_pseudo_call(Emitter *emitter, const char *name, const Operand *operands, int count, Type result);

#endif
