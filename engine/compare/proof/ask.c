/* Puts a goal to the solver, with those facts of the old version that bear on it. */
#include "engine/compare/proof/symbolic.h"

enum { TERMS_PER_QUESTION = 20, SAMPLES_CHEAPER = 16, MOST_FACTS = 60, LARGEST_QUESTION = 2500, SOLVER_STEPS = 300000 };

static TermMap in_goal;

/* Whether all that it compares is in the goal. */
static bool bears_on_goal(Term x) {
    if (term_map_get(&in_goal, x) != NONE || term_is_constant(x))
        return true;
    bool is_open = term_is_condition(x) || x->kind == TERM_SUM || x->kind == TERM_MOD;
    bool bears = is_open && x->kind != TERM_OR;
    for (int i = 0; is_open && i < x->count; i++)
        bears = x->kind == TERM_OR ? bears || bears_on_goal(x->parts[i]) : bears && bears_on_goal(x->parts[i]);
    return bears;
}

/* To the solver, `a ^ b` and `a * b` are unknowns. This adds that equal operands give equal results. */
static void add_congruence(Proof *proof, Query *query) {
    TermList all = term_closure(query_terms(*query));
    EACH(item, all) {
        Term x = *item;
        if (x->kind != TERM_OPERATION && x->kind != TERM_PRODUCT)
            continue;
        bool commutes = x->count == 2 && (x->kind == TERM_PRODUCT || (x->constant >= OP_AND && x->constant <= OP_XOR));
        for (int order = 0; order <= commutes; order++) {
            Term applied = name_term(proof, arena_format("operation %d %d %d", x->kind, (int)x->constant, x->count));
            for (int i = 0; i < x->count; i++)
                applied = apply(proof, applied, x->parts[order ? x->count - 1 - i : i]);
            PUSH(query->hypotheses, term_eq(x, applied));
        }
        if (x->kind == TERM_OPERATION)
            PUSH(query->hypotheses, term_operation_facts(x, false));
    }
}

bool follows(Proof *proof, Term goal, int facts, TermList assumed) {
    if (goal->kind == TERM_TRUE)
        return true;
    Query query = {.hypotheses = assumed, .products_are_unknowns = true};
    UNSHARE(query.hypotheses);
    PUSH(query.goals, goal);
    TermList terms = term_closure(query.goals);
    if (terms.count > proof->terms_left) {
        proof->is_spent = true;
        return false;
    }
    term_map_clear(&in_goal);
    EACH(term, terms)
        term_map_set(&in_goal, *term, 1);
    for (int i = facts - 1; i >= 0 && query.hypotheses.count < MOST_FACTS + assumed.count; i--) {
        const Definedness *fact = &proof->old.facts.at[i];
        if (bears_on_goal(fact->holds))
            PUSH(query.hypotheses, term_implies(fact->where, fact->holds));
    }
    if (samples_refute(goal, query.hypotheses)) {
        proof->terms_left -= terms.count / SAMPLES_CHEAPER + 1;
        return false;
    }
    /* A small goal may bring in the conditions of a whole function, and the solver has to read those too. */
    if (term_closure(query_terms(query)).count > LARGEST_QUESTION)
        query.hypotheses.count = assumed.count;
    int size = term_closure(query_terms(query)).count;
    proof->is_spent |= size > LARGEST_QUESTION;
    if (size > LARGEST_QUESTION)
        return false;
    int cost = (terms.count + size) / 2 + TERMS_PER_QUESTION;
    proof->terms_left -= cost;
    proof->comparison->terms_asked += cost;
    add_congruence(proof, &query);
    bool failed = false;
    Answer answer = solver_ask(proof->comparison->driver->solver, query, SOLVER_STEPS, &failed, NULL);
    proof->is_spent |= answer == ANSWER_UNKNOWN;
    proof->terms_left /= answer == ANSWER_UNKNOWN ? 4 : 1;
    return answer == ANSWER_PROVED;
}
