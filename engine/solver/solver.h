/* Deciding whether goals follow from hypotheses. A cheap local search finds most counterexamples; only cvc5 may say
 * that there is none. */
#ifndef HOLDFAST_ENGINE_SOLVER_SOLVER_H
#define HOLDFAST_ENGINE_SOLVER_SOLVER_H

#include "engine/random.h"
#include "engine/term/term.h"

/* Values for leaves: symbols and array elements. It is a model in logic's sense, and no language model. */
typedef struct {
    TermList leaves;
    WideList values;
} Model;

/* A leaf that the model lacks counts as the number nearest to zero that it may be. False when too large. */
bool model_evaluate(const Model *model, Term x, Wide *value);
bool model_satisfies(const Model *model, Term condition);

typedef struct {
    TermList hypotheses, goals;
    /* For each hypothesis that assumes a candidate lemma, the index of that lemma's goal; otherwise NONE. Once the goal
     * fails, the hypothesis is no longer assumed (Houdini). May be empty. */
    IntList owners;
    int frontier;         /* terms with a smaller id precede the loop; slicing may make their ITEs arbitrary */
    int congruence_count; /* the last hypotheses, which say that equal indexes give equal elements; cvc5 knows that */
    bool products_are_unknowns;
    TermList multiplied; /* for certificates: pairs of numbers whose product a hypothesis spells out */
} Query;

typedef struct {
    int rounds;         /* how far relevance spreads from the goals through the hypotheses */
    int size;           /* in terms; beyond it nothing more is added */
    bool keeps_choices; /* relevance passes to what chooses a goal's value, and among the cases of a hypothesis */
    bool is_exact;      /* keep products, array indexes and every operation */
} SliceLimits;

/* A smaller query that is no easier to prove: what is far from the goals is dropped or made arbitrary. */
Query query_slice(Query query, SliceLimits limits);

/* The hypotheses, then the goals. */
TermList query_terms(Query query);

/* Adds what is known of the operations and array elements inside. */
void query_add_facts(Query *query, bool is_exact);

/* Takes out each wrap that the bounds in the hypotheses rule out. The query's lists must be its own. */
void query_remove_wraps(Query *query);

bool query_is_nonlinear(Query query);
/* The same query, with no choice left inside a product. */
Query query_split_products(Query query);
/* A linear query that is no easier to prove. */
Query query_linearise(Query query, int multiplying_rounds);

/* Sets failed[i] for goals found false while the hypotheses of the goals still standing hold. Returns how many. With a
 * model to fill, it stops at the first counterexample. */
int search_counterexamples(Query query, int idle_moves, Random *random, bool *failed, Model *model);

typedef enum { ANSWER_PROVED, ANSWER_COUNTEREXAMPLE, ANSWER_UNKNOWN } Answer;

typedef struct Solver Solver;
typedef struct Answers Answers;

/* Starts no process until the first question. */
Solver *solver_new(const char *program);
void solver_free(Solver *solver);
/* What tells this solver's version from another's, without running it. */
const char *solver_identity(Solver *solver);
/* Forgets everything, so that answers do not depend on the functions before. */
void solver_reset(Solver *solver);
/* Until this is called with NULL, answers are taken from there and added to it. Each question is then put to a solver
 * that has forgotten the others, so that it makes no difference which answers were known. */
void solver_use_answers(Solver *solver, Answers *answers);
/* Questions after this time, in seconds of the monotonic clock, get no answer. 0 means never. */
void solver_set_deadline(Solver *solver, double deadline);
double solver_clock(void);
bool deadline_has_passed(double deadline);

/* On a counterexample, sets failed[i] for the goals that it falsifies and fills `model` unless that is NULL. */
Answer solver_ask(Solver *solver, Query query, int steps, bool *failed, Model *model);

/* The line that says why the solver cannot be used, or NULL. */
const char *solver_problem(const Solver *solver);
/* How many questions got no answer for a reason that may not repeat: a failure, the watchdog or the deadline. */
int solver_interruptions(const Solver *solver);

#endif
