/* The table of efforts, and the price of a question. */
#include "engine/budget.h"

#include <limits.h>

enum { QUESTIONS_PER_LOOP = 12, TERMS_PER_QUESTION = 50 };

/* Runs in every build, so its cost must not grow with the function around a loop. */
const Effort EFFORT_QUICK = {
    .name = "quick",
    .cost = 1,
    .inlined_size = 30,
    .loop_size = 2500,
    .changing_variables = 10,
    .comparisons = 6,
    .conserved_parts = 5,
    .questions_factor = 1,
    .slice = {.rounds = 3, .size = 120},
    .slice_in_long_function = {.rounds = 3, .size = 120},
    .goal_size = 160,
    .search_moves = 150,
    .solver_steps = 40000,
    .run_steps = 5000,
    .counterexamples_tried = 24,
    .shown_cost = 70,
    .checks_factor = 1,
    .saves_run_time = true,
};

const Effort EFFORT_DEEP = {
    .name = "deep",
    .cost = 20,
    .inlined_size = 200,
    .loop_size = 10000,
    .changing_variables = 14,
    .comparisons = 16,
    .conserved_parts = INT_MAX,
    .follows_overwritten = true,
    .pursues_obligations = true,
    .questions_factor = 40,
    .assumes_every_loop = true,
    .slice = {.rounds = 6, .size = 6000, .is_exact = true},
    /* A query about all of a real function would be out of the solver's reach. */
    .slice_in_long_function = {.rounds = 4, .size = 400, .is_exact = true},
    .multiplies = true,
    .goal_size = INT_MAX,
    .search_moves = 300,
    .solver_steps = 200000,
    .run_steps = 200000,
    .counterexamples_tried = INT_MAX,
    .shown_cost = INT_MAX,
    .checks_factor = 8,
};

/* A function is analysed several times while its contract is found. It has many small goals, and a goal that is left
 * unasked costs its callers their proofs too. */
const Effort EFFORT_CONTRACTS = {
    .name = "contracts",
    .cost = 2,
    .inlined_size = 60,
    .loop_size = 2500,
    .changing_variables = 10,
    .comparisons = 6,
    .conserved_parts = 5,
    .questions_factor = 4,
    .slice = {.rounds = 4, .size = 200, .keeps_choices = true},
    .slice_in_long_function = {.rounds = 3, .size = 120},
    .goal_size = 160,
    .search_moves = 150,
    .solver_steps = 40000,
    .run_steps = 5000,
    .counterexamples_tried = 12,
};

/* For one question only: that `row * width + column` is below `height * width`. */
const Effort EFFORT_PRODUCTS = {
    .name = "products",
    .cost = 2,
    .slice = {.rounds = 4, .size = 200, .is_exact = true},
    .slice_in_long_function = {.rounds = 3, .size = 120, .is_exact = true},
    .multiplies = true,
    .goal_size = 160,
    .search_moves = 150,
    .solver_steps = 40000,
};

/* No setting chooses this one. The facts file has hundreds of small goals for a function, and most restate its code. */
const Effort EFFORT_BASELINE = {
    .name = "baseline",
    .assumes_every_loop = true,
    .slice = {.rounds = 3, .size = 100, .is_exact = true},
    .slice_in_long_function = {.rounds = 3, .size = 100, .is_exact = true},
    .goal_size = 120,
    .case_splits = 24,
    .search_moves = 100,
    .solver_steps = 20000,
};

void budget_open(Budget *budget, int loops) {
    budget->questions_left = (BASE_QUESTIONS + QUESTIONS_PER_LOOP * loops) * budget->effort->questions_factor;
}

Budget budget_unmetered(Budget budget, const Effort *effort) {
    budget.effort = effort;
    budget.questions_left = INT_MAX;
    return budget;
}

bool budget_is_spent(const Budget *budget) {
    return budget->questions_left <= 0 || deadline_has_passed(budget->deadline);
}

/* The solver's time grows about as the square of a query's size. */
bool budget_charge(Budget *budget, Query query) {
    if (budget->questions_left <= 0)
        return false;
    long terms = budget->charges_by_size ? term_closure(query_terms(query)).count : 0;
    long price = 1 + terms * terms / TERMS_PER_QUESTION / TERMS_PER_QUESTION;
    budget->questions_left -= price < budget->questions_left ? (int)price : budget->questions_left;
    return true;
}

int budget_solver_steps(const Budget *budget) {
    int steps = budget->effort->solver_steps;
    return budget->solver_steps_limit > 0 && budget->solver_steps_limit < steps ? budget->solver_steps_limit : steps;
}
