/* Decides a query with products. Most goals follow linearly once each monomial is an unknown of its own. One that does
 * not is tried alone: with ever more tautologies about the monomials, and at last in nonlinear arithmetic. */
#include "engine/teach/teach.h"

enum { LINEARISED_STEPS = 60000, NONLINEAR_STEPS = 10000, MOST_ROUNDS = 3 };

static bool has_linear_proof(Analysis *analysis, Query query, int rounds, Query *linear) {
    bool failed = false;
    *linear = query_linearise(query, rounds);
    return solver_ask(analysis->solver, *linear, LINEARISED_STEPS, &failed, NULL) == ANSWER_PROVED;
}

/* Only so many multiples of hypotheses are made, and irrelevant ones would use them up. So this drops hypotheses that
 * multiply a symbol which the goal lacks. Unless the goal has a remainder it also drops congruences, which slow
 * cvc5. */
static Query focused(Query query) {
    Query narrow = {.goals = query.goals};
    bool has_remainders = term_collect(query.goals.at[0], TERM_MOD).count > 0;
    EACH(hypothesis, query.hypotheses) {
        bool is_kept =
            has_remainders || (*hypothesis)->kind != TERM_EQ || term_collect(*hypothesis, TERM_MOD).count == 0;
        TermList products = term_collect(*hypothesis, TERM_PRODUCT);
        EACH(product, products) {
            for (int i = 0; i < (*product)->count; i++)
                is_kept &=
                    (*product)->parts[i]->kind != TERM_SYMBOL || term_contains(query.goals.at[0], (*product)->parts[i]);
        }
        if (is_kept)
            PUSH(narrow.hypotheses, *hypothesis);
    }
    return narrow;
}

static bool has_proof_by_multiples(Analysis *analysis, Query query, Query *linear) {
    Query narrow = focused(query);
    bool is_narrower = narrow.hypotheses.count < query.hypotheses.count;
    return (is_narrower && has_linear_proof(analysis, narrow, 0, linear)) ||
           has_linear_proof(analysis, query, 1, linear) || has_linear_proof(analysis, narrow, MOST_ROUNDS, linear) ||
           (is_narrower && has_linear_proof(analysis, query, MOST_ROUNDS, linear));
}

bool teacher_linear_proof(Analysis *analysis, Query split, Query *linear) {
    return has_linear_proof(analysis, split, 0, linear) || has_proof_by_multiples(analysis, split, linear);
}

static Answer ask_alone(Analysis *analysis, Query query, Term goal, Model *model) {
    bool failed = false;
    Query linear;
    query.goals = (TermList){&goal, 1, 1};
    if (has_proof_by_multiples(analysis, query, &linear))
        return ANSWER_PROVED;
    return solver_ask(analysis->solver, query, NONLINEAR_STEPS, &failed, model);
}

Answer teacher_ask_nonlinear(Analysis *analysis, Query query, bool *failed, Model *model) {
    query = query_split_products(query);
    for (;;) {
        bool *doubted = NEW(bool, query.goals.count);
        Model found;
        Answer answer = solver_ask(analysis->solver, query_linearise(query, 0), LINEARISED_STEPS, doubted, &found);
        if (answer == ANSWER_UNKNOWN && query.goals.count == 1)
            return ask_alone(analysis, query, query.goals.at[0], model) == ANSWER_PROVED ? ANSWER_PROVED : answer;
        if (answer != ANSWER_COUNTEREXAMPLE)
            return answer;
        int goal = 0;
        while (goal < query.goals.count && !doubted[goal])
            goal++;
        if (goal == query.goals.count)
            return ANSWER_UNKNOWN;
        /* The linearised query treats `x * y` as a free unknown, so its model may be spurious. */
        bool is_real = model_satisfies(
            &found, term_and(term_junction(TERM_AND, query.hypotheses), term_not(query.goals.at[goal])));
        if (!is_real && ask_alone(analysis, query, query.goals.at[goal], &found) == ANSWER_PROVED) {
            query.goals.at[goal] = term_truth(true);
            if (query.goals.count == 1)
                return ANSWER_PROVED;
            continue;
        }
        for (int i = 0; i < query.goals.count; i++)
            failed[i] |= i == goal || (is_real && !model_satisfies(&found, query.goals.at[i]));
        if (model)
            *model = found;
        return ANSWER_COUNTEREXAMPLE;
    }
}
