/* Hands obligations to loops as weakest preconditions, in InvWeaver's order: from the function's end backwards, and
 * through a nest from the outside in. What one loop is asked for becomes in turn a goal for its neighbours. */
#include "engine/learn/examples.h"

enum { MAX_WANTED = 24, MAX_LITERAL_SIZE = 80, MAX_RESERVE_RETRIED = 120, MAX_LOOPS_LOOKING_ONWARD = 24 };

TermList goals_clause(const Path *path, Term goal) {
    TermList conjuncts = path_conjuncts(path);
    TermList clause = {0};
    for (int i = conjuncts.count - 1; i >= 0; i--)
        PUSH(clause, term_not(conjuncts.at[i]));
    if (goal->kind != TERM_FALSE)
        PUSH(clause, goal);
    return clause;
}

static bool is_usable(Term literal) {
    return term_is_over_variables(literal) && term_size(literal) <= MAX_LITERAL_SIZE;
}

static void want(Analysis *analysis, int loop, Term formula) {
    LoopFacts *facts = &analysis->loops[loop];
    bool concerns_loop = false;
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols)
        concerns_loop |=
            (*symbol)->role == ROLE_VARIABLE && bits_has(analysis->flow->loops.at[loop].assigned, (*symbol)->variable);
    TermList choices = term_collect(formula, TERM_ITE);
    for (int holds = 0; choices.count > 0 && choices.count <= 2 && holds < 2; holds++)
        want(analysis, loop, term_replace(formula, choices.at[choices.count - 1]->parts[0], term_truth(holds)));
    TermList conjuncts = term_members(TERM_AND, formula);
    for (int i = 0; conjuncts.count > 1 && i < conjuncts.count; i++)
        want(analysis, loop, conjuncts.at[i]);
    if (conjuncts.count == 1 && concerns_loop && facts->wanted.count < MAX_WANTED &&
        examples_cover(facts->examples, formula))
        term_list_add_once(&facts->wanted, formula);
}

/* At the exit `i == n`, so a goal about the limit suggests the same about the counter. */
static void want_with_counter_for_limit(Analysis *analysis, int loop, Term goal, Term stay) {
    Term side = term_inequality_side(stay);
    Term at_exit = side                                                        ? term_offset(side, -1)
                   : stay->kind == TERM_NOT && stay->parts[0]->kind == TERM_EQ ? stay->parts[0]->parts[0]
                                                                               : NULL;
    for (int i = 0; at_exit && i < sum_count(at_exit); i++) {
        Term limit = sum_part(at_exit, i);
        Wide sign = sum_coefficient(at_exit, i);
        if (wide_abs(sign) == 1 && limit->kind == TERM_SYMBOL)
            want(analysis, loop, term_replace(goal, limit, term_combine(limit, -sign, at_exit)));
    }
}

static void want_clause(Analysis *analysis, int loop, const Path *path, Term goal) {
    TermList clause = goals_clause(path, goal);
    TermList stay = path_conjuncts(analysis->loops[loop].onward->loops[loop].back.path);
    TermList usable = {0};
    TermList after_exit = {0};
    EACH(literal, clause) {
        if (is_usable(*literal))
            PUSH(usable, *literal);
        if (is_usable(*literal) && term_list_find(stay, *literal) == NONE)
            PUSH(after_exit, *literal);
    }
    if (clause.count == 0 || !is_usable(clause.at[clause.count - 1]))
        return;
    Term core = clause.at[clause.count - 1];
    want(analysis, loop, core);
    want(analysis, loop, term_junction(TERM_OR, after_exit));
    want(analysis, loop, term_junction(TERM_OR, usable));
    EACH(condition, stay) {
        if (term_list_find(clause, *condition) != NONE && term_is_over_variables(*condition)) {
            want_with_counter_for_limit(analysis, loop, core, *condition);
            want_with_counter_for_limit(analysis, loop, term_junction(TERM_OR, after_exit), *condition);
        }
    }
}

static bool is_open(const Analysis *analysis, const Obligation *obligation) {
    const Finding *finding = finding_for(analysis, obligation->statement);
    return finding && finding->verdict == VERDICT_UNKNOWN;
}

static void take_from_neighbour(Analysis *analysis, int loop, int other) {
    const Graph *onward = analysis->loops[loop].onward;
    const Loop *shape = &analysis->flow->loops.at[other];
    bool surrounds = loop_contains(analysis->flow, shape, analysis->flow->loops.at[loop].head);
    State state = surrounds ? onward->loops[other].back : onward->loops[other].start;
    for (int i = 0; state.path && i < analysis->loops[other].wanted.count; i++) {
        Term wanted = analysis->loops[other].wanted.at[i];
        if (examples_allow(analysis->loops[other].examples, wanted))
            want_clause(analysis, loop, state.path, graph_instantiate(onward, other, state, wanted));
    }
}

static void hand_to_children(Analysis *analysis, int parent, int *budget) {
    for (int loop = analysis->flow->loops.count - 1; loop >= 0; loop--) {
        if (analysis->flow->loops.at[loop].parent != parent)
            continue;
        if (analysis->loops[loop].iteration && (*budget)-- > 0) {
            Graph *onward = analysis->loops[loop].onward = graph_from_head(analysis->flow, loop);
            EACH(obligation, onward->obligations) {
                if (is_open(analysis, obligation))
                    want_clause(analysis, loop, obligation->path, obligation->holds);
            }
            for (int other = 0; other < analysis->flow->loops.count && analysis_uses(analysis, "propagation");
                 other++) {
                if (other != loop)
                    take_from_neighbour(analysis, loop, other);
            }
        }
        hand_to_children(analysis, loop, budget);
    }
}

void goals_hand_down(Analysis *analysis) {
    int budget = MAX_LOOPS_LOOKING_ONWARD;
    hand_to_children(analysis, NONE, &budget);
}

static void propose_if_allowed(Analysis *analysis, int loop, Term formula) {
    if (examples_allow(analysis->loops[loop].examples, formula))
        lemma_propose(analysis, loop, formula);
}

void learn_goals(Analysis *analysis, int loop) {
    EACH(wanted, analysis->loops[loop].wanted)
        propose_if_allowed(analysis, loop, *wanted);
}

static Term one_step_back(Term x, void *facts) {
    const Changing *changing = x->kind == TERM_SYMBOL ? vocabulary_find(facts, x) : NULL;
    if (!changing)
        return NULL;
    /* x' = x + step, where the step does not depend on x: undo it with the step as it was. */
    Term step = term_subtract(term_without_wraps(changing->next), x);
    if (!term_is_over_variables(step) || term_contains(step, x) || term_collect(step, TERM_ITE).count > 0)
        return x;
    Term earlier_step = step;
    EACH(other, ((const LoopFacts *)facts)->changing) {
        if (other->has_constant_step)
            earlier_step = term_replace(earlier_step, other->symbol, term_offset(other->symbol, -other->step));
    }
    return term_subtract(x, earlier_step);
}

TermList guards_one_step_back(const Analysis *analysis, int loop) {
    LoopFacts *facts = &analysis->loops[loop];
    TermList stay = path_conjuncts(facts->iteration->loops[loop].back.path);
    TermList earlier = {0};
    EACH(literal, stay) {
        if (is_usable(*literal) && examples_cover(facts->examples, *literal))
            PUSH(earlier, term_rewrite(*literal, one_step_back, facts));
    }
    return earlier;
}

/* A loop that went on while `x * x <= n` has `(x - 1) * (x - 1) <= n`, unless it has not gone round yet. */
void learn_guards(Analysis *analysis, int loop) {
    TermList guards = guards_one_step_back(analysis, loop);
    EACH(guard, guards) {
        propose_if_allowed(analysis, loop, *guard);
        EACH(changing, analysis->loops[loop].changing) {
            TermList starts = entry_values(analysis, loop, changing->symbol);
            if (changing->has_constant_step && changing->step != 0)
                propose_if_allowed(analysis, loop,
                                   term_or(*guard, term_eq(changing->symbol, starts.at[starts.count - 1])));
        }
    }
}

/* InvWeaver's delayed filtering and LimICE's reserve: a dropped candidate that no example contradicts is retried, since
 * what it lacked may have been proved since, at this loop or a neighbour. */
void learn_from_reserve(Analysis *analysis, int loop) {
    LoopFacts *facts = &analysis->loops[loop];
    TermList reserve = facts->reserve;
    facts->reserve = (TermList){0};
    int retried = 0;
    EACH(formula, reserve) {
        if (term_has_role(*formula, ROLE_BOUND))
            PUSH(facts->reserve, *formula); /* the array learner looks for these */
        else if (retried < MAX_RESERVE_RETRIED && examples_allow(facts->examples, *formula))
            retried += lemma_propose(analysis, loop, *formula);
    }
}
