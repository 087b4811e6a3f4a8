/* Hands obligations to loops as weakest preconditions, in InvWeaver's order: from the function's end backwards, and
 * through a nest from the outside in. What one loop is asked for becomes in turn a goal for its neighbours. */
#include "engine/learn/examples.h"

enum { MAX_WANTED = 24, MAX_LITERAL_SIZE = 80, MAX_LOOPS_LOOKING_ONWARD = 24 };

TermList goals_clause(const Path *path, Term goal) {
    TermList conjuncts = path_conjuncts(path);
    TermList clause = {0};
    for (int i = conjuncts.count - 1; i >= 0; i--) {
        if (!graph_is_limit_of_index(conjuncts.at[i]))
            PUSH(clause, term_not(conjuncts.at[i]));
    }
    if (goal->kind != TERM_FALSE)
        PUSH(clause, goal);
    return clause;
}

bool goals_may_use(Term literal) {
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

/* The number that is zero once a loop's test has just failed; NULL unless that is an inequality or a disequality. */
static Term zero_at_exit(Term stay) {
    Term side = term_inequality_side(stay);
    if (side)
        return term_offset(side, -1);
    return stay->kind == TERM_NOT && stay->parts[0]->kind == TERM_EQ ? stay->parts[0]->parts[0] : NULL;
}

/* A goal after the loop, such as `sum == 2 * n`, is no invariant. But `i == n` at the exit, so putting the counter for
 * its limit gives a likely one: `sum == 2 * i`. */
static void want_with_counter_for_limit(Analysis *analysis, int loop, Term goal, Term stay) {
    Term at_exit = zero_at_exit(stay);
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
        if (goals_may_use(*literal))
            PUSH(usable, *literal);
        if (goals_may_use(*literal) && term_list_find(stay, *literal) == NONE)
            PUSH(after_exit, *literal);
    }
    if (clause.count == 0 || !goals_may_use(clause.at[clause.count - 1]))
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

void learn_goals(Analysis *analysis, int loop) {
    EACH(wanted, analysis->loops[loop].wanted)
        propose_if_allowed(analysis, loop, *wanted);
}

/* After `if (i == 0) sum = 0; else sum += a[i]`, a goal about the sum holds only from the second iteration on. */
void learn_scalar_goals(Analysis *analysis, int loop) {
    const LoopFacts *facts = &analysis->loops[loop];
    EACH(wanted, facts->wanted) {
        if (term_reads_elements(*wanted))
            continue;
        Term is_excused =
            examples_allow(facts->examples, *wanted) ? term_truth(false) : still_at_start(analysis, loop, *wanted);
        propose_if_allowed(analysis, loop, term_or(is_excused, *wanted));
    }
}
