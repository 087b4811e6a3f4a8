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
} Demands;

enum { DEMANDED_POSITIONS = 64 };

typedef struct {
    const Variable *length; /* the view for a string's length */
    bool is_for_runs;
    bool is_trusted; /* pointers from memory that the function never tests are not null, and point at whole objects */
    /* NULL for a callee that has no body. */
    const Demands *(*demands_of)(void *context, const Statement *call);
    void *context;
} SafetyPlan;

/* obligations.c. A copy of a function by address, with the obligations of its accesses, sizes and shifts. */
Function *safety_add_obligations(const Function *function, const SafetyPlan *plan, Demands *demands);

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

#endif
