/* Turns a fact into statements of a function whose memory is reached by address, so that a contract needs no meaning of
 * its own in proofs or in runs. As for read.h, the text is mathematics: only a cast wraps. The code has no branch, so
 * it reads all that the fact names. */
#ifndef HOLDFAST_ENGINE_LOGIC_COMPILE_H
#define HOLDFAST_ENGINE_LOGIC_COMPILE_H

#include "common/ir.h"
#include "engine/syntax/syntax.h"

/* Where new statements go. */
typedef struct {
    Function *function;
    StatementList *code;
    Site site;
} Emitter;

typedef struct {
    const Syntax *syntax;
    Operand value;
} SavedValue;

/* What the names in a fact stand for. */
typedef struct {
    /* For a name or a member. What it leaves absent is arbitrary. */
    Operand (*resolve)(Emitter *emitter, const Syntax *name, void *context);
    void *context;
    LIST(SavedValue) saved;
} Scope;

/* Computes now each `\entry(e)` of a fact that will be compiled later. */
void compile_entry_values(Emitter *emitter, const Syntax *fact, Scope *scope);
Operand compile_value(Emitter *emitter, const Syntax *syntax, const Scope *scope);
/* 0 or 1. */
Operand compile_condition(Emitter *emitter, const Syntax *syntax, const Scope *scope);

/* A copy with variables and blocks of its own, to add to. Its blocks are empty. */
Function *function_without_code(const Function *original);

/* Copies into the current arena all that the rewriting of a function by address may have made. */
Function *function_kept(const Function *function);
const AssignedList *assigns_kept(const AssignedList *assigns);

/* `view` and `address` may be another function's. These find or add this function's own. */
int emit_view(Emitter *emitter, const Variable *view, int object);
int emit_address(Emitter *emitter, const Variable *address);

Operand emit_load(Emitter *emitter, int view, Operand pointer);
void emit_store(Emitter *emitter, int view, Operand pointer, Operand value);
/* A new temporary that is like the model, and holds the value. */
Operand emit_copy(Emitter *emitter, const Variable *model, Operand value);
Operand emit_arbitrary(Emitter *emitter, Type type, Origin origin);
Operand emit_comparison(Emitter *emitter, Op op, Operand x, Operand y);
/* The result is like the model. */
Operand emit_operation(Emitter *emitter, Op op, const Variable *model, Operand x, Operand y);
Operand emit_choice(Emitter *emitter, const Variable *model, Operand condition, Operand then, Operand otherwise);
/* It does not wrap. */
Operand emit_arithmetic(Emitter *emitter, Op op, Operand x, Operand y);
/* These take and give 0 or 1. */
Operand emit_and(Emitter *emitter, Operand x, Operand y);
Operand emit_implies(Emitter *emitter, Operand x, Operand y);
void emit_assume(Emitter *emitter, Operand condition);
/* The same for what every real run keeps, such as a postcondition. */
void emit_fact(Emitter *emitter, Operand condition);
/* `limit` may be absent. The pointer is good until the next statement is emitted. */
Statement *emit_check(Emitter *emitter, CheckKind kind, Operand value, Operand limit);

#endif
