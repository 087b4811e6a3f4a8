/* What an analysis may spend. Work is counted in questions and solver steps, never in seconds, so that the same input
 * gives the same object under any load. Only `prove --timeout` has a deadline. */
#ifndef HOLDFAST_ENGINE_BUDGET_H
#define HOLDFAST_ENGINE_BUDGET_H

#include "engine/solver/solver.h"

/* Everything that the `effort` setting decides. budget.c has the table. */
typedef struct {
    const char *name;
    int cost; /* roughly, against a quick analysis of the same function */

    /* How much of the program is looked at: */
    int inlined_size; /* of a callee, in statements */
    int loop_size;    /* a loop with more statements gets no facts */

    /* What the learners propose: */
    int changing_variables;   /* of one loop */
    int comparisons;          /* of one loop */
    int conserved_parts;      /* in a sum that no path changes */
    bool follows_overwritten; /* variables whose next value does not depend on the present state */
    bool pursues_obligations; /* the costly learners run while one is open, and dropped candidates are kept for them */

    /* What a question holds, and how hard it is tried: */
    int questions_factor;
    bool assumes_every_loop; /* and not only those whose values reach the question */
    SliceLimits slice, slice_in_long_function;
    bool multiplies; /* reasons about products; otherwise each is an unknown of its own */
    int goal_size;   /* in terms */
    int case_splits; /* that simplification may make, to spare the solver a goal */
    int search_moves, solver_steps;

    /* Runs that refute: */
    int run_steps;
    int counterexamples_tried;

    /* What users get: */
    int shown_cost;      /* a fact that is harder to read than this is not shown */
    int checks_factor;   /* on a function's ration of checks */
    bool saves_run_time; /* a second check in a loop must be cheap to run */
} Effort;

extern const Effort EFFORT_QUICK, EFFORT_DEEP, EFFORT_CONTRACTS, EFFORT_PRODUCTS, EFFORT_BASELINE;

typedef struct {
    const Effort *effort;
    double deadline; /* by solver_clock; 0 for none */
    int questions_left;
    int solver_steps_limit; /* below the effort's own, or 0 */
    bool charges_by_size;   /* a large question counts as many */
    int unrolled_terms_asked;
} Budget;

/* The questions that a function gets for a start, and again for each further thing that it is asked. */
enum { BASE_QUESTIONS = 60 };

/* Allows the questions for a function with so many loops. */
void budget_open(Budget *budget, int loops);
/* The same deadline at another effort, for a caller whose input bounds the number of questions. */
Budget budget_unmetered(Budget budget, const Effort *effort);
bool budget_is_spent(const Budget *budget);
/* Pays for one question. False when none is left. */
bool budget_charge(Budget *budget, Query query);
int budget_solver_steps(const Budget *budget);

#endif
