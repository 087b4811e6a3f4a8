/* A function as the baseline sees it: with its memory by address, and the points in it that facts are about. */
#ifndef HOLDFAST_ENGINE_BASELINE_PROCEDURE_PROCEDURE_H
#define HOLDFAST_ENGINE_BASELINE_PROCEDURE_PROCEDURE_H

#include "engine/baseline/file/facts.h"
#include "engine/learn/learn.h"
#include "engine/link/link.h"
#include "engine/logic/print.h"
#include "engine/teach/points.h"

typedef struct {
    const Function *function;
    Analysis *analysis;
    Graph **iterations, **segments; /* of each loop, made when first needed */
    IntList order;                  /* the loops, as the source has them */
    const char **keys;              /* of each variable's name */
    bool *is_new_call;              /* by statement: the accepted version did not call that function */
    bool has_searched;              /* the engine's own learners have run */
} Procedure;

/* ghosts.c. Nothing is inlined, so that facts depend neither on the effort nor on a callee's body. */
Program procedure_program(Unit *addressed);
/* What facts call the callee: of a Java symbol such as "shop.Cart.add(int)", only "add". */
const char *callee_spelling(const Statement *call);
/* The last field in a view's path, or NULL. */
const char *counted_field(const View *view);

/* heads.c */
void merge_shared_heads(Function *function);

/* procedure.c */
Procedure *procedure_open(const Function *function, Solver *solver);
void procedure_close(Procedure *procedure);
/* Graphs that start at the loop's head, in any state. An iteration goes once round the loop. A segment ends at the next
 * head of any loop, and lists its events. */
const Graph *procedure_iteration(Procedure *procedure, int loop);
const Graph *procedure_segment(Procedure *procedure, int loop);
/* The variable that a name means in a loop, or with NONE at the function's start; NONE if there is not exactly one. */
int procedure_variable(Procedure *procedure, int loop, const char *key);

/* loops.c */
int loop_depth(const Flow *flow, int loop);
LoopTests loop_tests(const Flow *flow, int loop);
int loop_outermost(const Flow *flow, int loop);
IntList loops_in_source_order(const Flow *flow);

/* shape.c: fingerprints. A function's has no names of variables in it; a loop's has. */
const char *function_shape(const Function *function);
const char *loop_shape(const Flow *flow, int loop);
/* Its own variables; a global is known by its name alone. */
DeclarationList function_declarations(const Function *function);
/* What the statement calls, as a section lists it; or NULL. */
const char *listed_callee(const Statement *statement);
NameList function_callees(const Function *function);

/* fact_text.c. A scope says whose names a fact uses. */
typedef struct {
    Procedure *procedure;
    int loop, later_loop;
    const char *later; /* the word for a value at the fact's own point */
    bool hides_wraps;  /* leaves out wraps of 32 bits and more, for a plainer wording that may still be provable */
    bool may_be_long;  /* as a loop's condition, which nothing else would stand for */
} FactScope;

static inline const char *later_word(FactKind kind) {
    return kind == FACT_STEP || kind == FACT_CONTINUE || kind == FACT_TRANSITION ? "\\next" : "\\now";
}

/* NULL when the text names what the function lacks. Names in \next are those of `later_loop`. */
Term fact_read(Procedure *procedure, int loop, int later_loop, const char *text);
Term fact_read_without_premises(Procedure *procedure, int loop, const char *text);
Term fact_read_number(Procedure *procedure, int loop, const Syntax *syntax);
/* A condition or a number. NULL when it cannot be said, or not briefly. */
const char *fact_print(const FactScope *scope, Term x);

/* points.c. Where the facts of one kind and topic must hold. `loop` is NONE for the function's own. */
PointList points_find(Procedure *procedure, int loop, FactKind kind, const char *topic);
/* The loop that a transition leads to, or NONE; for a fact of any other kind, its own. */
int later_loop_of(const Procedure *procedure, int loop, FactKind kind, const char *topic);
const char *transition_topic(const Procedure *procedure, int from, int to);
/* The topic that an event falls under, or NULL. `operands` are the event's, in terms that have names. */
const char *event_topic(const FactScope *scope, const Statement *statement, const Term *operands);
/* What an access reads or writes, as an element of the given array term. */
Term event_place(const Procedure *procedure, const Event *event, Term array);

#endif
