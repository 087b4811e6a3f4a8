/* A failure condition is guessed from the loop's first and last iterations, ignoring wrap-around, and then proved: from
 * a state where it holds, an iteration that does not fail cannot leave the loop, ends in another such state, and is
 * nearer to the end. */
#include "engine/checks/failure_conditions.h"

enum { MAX_CONDITIONS = 6, MAX_ATTEMPTS = 16, MAX_LITERALS = 6 };

/* The loop goes on while `distance` <= 0, and each iteration adds `step` to it. */
typedef struct {
    Term written, distance;
    Wide step;
} Countdown;

typedef struct {
    Analysis *analysis;
    int loop;
    const LoopFacts *facts;
    const LoopNode *node;
    LoopFailures *all;
    Countdown countdown;
    int attempts;
} Finder;

static bool find_countdown(const LoopFacts *facts, const LoopNode *node, Countdown *countdown) {
    TermList stay = path_conjuncts(node->back.path);
    EACH(written, stay) {
        if (!term_is_over_variables(*written))
            continue;
        Term literal = term_without_wraps(*written);
        bool is_unequal = literal->kind == TERM_NOT && literal->parts[0]->kind == TERM_EQ;
        Term side = is_unequal ? literal->parts[0]->parts[0] : term_inequality_side(literal);
        Wide step;
        if (!side || !steps_of_sum(facts, side, &step) || (is_unequal ? wide_abs(step) != 1 : step <= 0))
            continue;
        *countdown = (Countdown){*written, is_unequal ? term_offset(term_scale(side, step), 1) : side, wide_abs(step)};
        return true;
    }
    return false;
}

static Term next_value(const Finder *finder, Term x) {
    return graph_instantiate(finder->facts->iteration, finder->loop, finder->node->back, x);
}

static Term comes_nearer(const Finder *finder) {
    Term distance = finder->countdown.distance;
    return term_and(term_le(distance, term_constant(0)), term_lt(distance, next_value(finder, distance)));
}

static bool prepare(Finder *finder, Analysis *analysis, int loop, LoopFailures *all) {
    *finder = (Finder){.analysis = analysis, .loop = loop, .facts = &analysis->loops[loop], .all = all};
    const Loop *shape = &analysis->flow->loops.at[loop];
    if (!finder->facts->iteration || shape->may_stop || shape->irreducible)
        return false;
    finder->node = &finder->facts->iteration->loops[loop];
    return find_countdown(finder->facts, finder->node, &finder->countdown);
}

static bool inner_loops_are_bounded(Analysis *analysis, int outer, LoopFailures *all) {
    const Flow *flow = analysis->flow;
    for (int loop = outer + 1; loop < flow->loops.count && flow->loops.at[loop].first <= flow->loops.at[outer].last;
         loop++) {
        Finder inner;
        if (!all[loop].bound_is_known && prepare(&inner, analysis, loop, all))
            all[loop].is_bounded =
                teacher_implies(analysis, path_conjuncts(inner.node->back.path), comes_nearer(&inner));
        all[loop].bound_is_known = true;
        if (!all[loop].is_bounded)
            return false;
    }
    return true;
}

bool literals_simplify(TermList *literals) {
    TermList kept = {0};
    for (int i = 0; i < literals->count; i++) {
        Term literal = literals->at[i];
        bool is_needed = literal->kind != TERM_TRUE;
        for (int j = 0; j < literals->count; j++) {
            Term other = literals->at[j];
            if (literal->kind == TERM_FALSE || term_subsumes(other, term_not(literal)))
                return false;
            /* Of two that imply each other, the first stays. */
            is_needed &= !term_subsumes(other, literal) || (j >= i && term_subsumes(literal, other));
        }
        if (is_needed)
            PUSH(kept, literal);
    }
    *literals = kept;
    return true;
}

typedef struct {
    const LoopFacts *facts;
    Term rounds;
    bool failed;
} Advance;

static Term advance_symbol(Term x, void *context) {
    Advance *advance = context;
    const Changing *changing = x->kind == TERM_SYMBOL ? vocabulary_find(advance->facts, x) : NULL;
    advance->failed |= changing && !changing->has_constant_step;
    return changing ? term_combine(x, changing->step, advance->rounds) : NULL;
}

/* The value after so many more iterations, or NULL. */
static Term after(const Finder *finder, Term x, Term rounds) {
    Advance advance = {finder->facts, rounds, false};
    Term later = x ? term_rewrite(x, advance_symbol, &advance) : NULL;
    return advance.failed ? NULL : later;
}

/* In how many iterations the failure comes: when a divisor reaches zero, or else in the last. */
static Term rounds_to_failure(const Finder *finder, Term cause, bool tests_first) {
    Wide step;
    if (cause->kind == TERM_EQ && steps_of_sum(finder->facts, cause->parts[0], &step) && wide_abs(step) == 1)
        return term_scale(cause->parts[0], -step);
    Term side = term_inequality_side(cause);
    if (!side || !steps_of_sum(finder->facts, side, &step) || step >= 0)
        return NULL;
    return term_offset(term_div(term_scale(finder->countdown.distance, -1), finder->countdown.step), !tests_first);
}

static bool guess_later_failure(const Finder *finder, FailureCondition now, Term cause, FailureCondition *later) {
    Term stays = term_le(finder->countdown.distance, term_constant(0));
    bool tests_first = term_list_find(now.literals, stays) != NONE;
    Term rounds = rounds_to_failure(finder, cause, tests_first);
    if (!rounds)
        return false;
    *later =
        (FailureCondition){.obligation = now.obligation, .index = after(finder, now.index, rounds), .limit = now.limit};
    PUSH(later->literals, stays);
    if (cause->kind == TERM_EQ) {
        PUSH(later->literals, term_le(term_constant(0), rounds));
        PUSH(later->literals, after(finder, stays, term_offset(rounds, tests_first ? 0 : -1)));
    }
    EACH(literal, now.literals) {
        if (*literal != stays)
            PUSH(later->literals, after(finder, *literal, rounds));
    }
    return term_list_find(later->literals, NULL) == NONE && literals_simplify(&later->literals);
}

static bool is_proved(Finder *finder, Term failure, Term now, Term later) {
    TermList hypotheses = {0};
    PUSH(hypotheses, term_or(now, later));
    PUSH(hypotheses, term_not(failure));
    Term still_fails = term_and(next_value(finder, term_or(now, later)), comes_nearer(finder));
    Term goal = term_implies(path_condition(finder->node->back.path, NULL), still_fails);
    EACH(exit, finder->node->exits)
        goal = term_and(goal, term_not(path_condition(exit->state.path, NULL)));
    return inner_loops_are_bounded(finder->analysis, finder->loop, finder->all) &&
           teacher_implies(finder->analysis, hypotheses, goal);
}

/* Whether the code before the loop can lead to a condition. An outer loop need not inherit one that it cannot. */
static bool is_possible(Finder *finder, FailureCondition condition) {
    Analysis *analysis = finder->analysis;
    Question question = question_of_loop(analysis, finder->loop, false);
    Term at_entry = graph_instantiate(analysis->graph, finder->loop, analysis->graph->loops[finder->loop].start,
                                      term_junction(TERM_AND, condition.literals));
    if (at_entry->kind == TERM_FALSE || condition.literals.count > MAX_LITERALS)
        return false;
    EACH(known, finder->all[finder->loop].conditions) {
        if (term_subsumes(term_junction(TERM_AND, condition.literals), term_junction(TERM_AND, known->literals)))
            return false;
    }
    PUSH(question.goals, term_not(at_entry));
    bool failed = false;
    Query query = teacher_query(analysis, &question);
    return search_counterexamples(query, 2 * teacher_search_moves(analysis, query), &analysis->random, &failed, NULL) >
           0;
}

/* Tries to turn a failure on `path` into failure conditions: that it comes in this iteration, or in a later one. The
 * literals of `condition` still have their wraps, and the last is the cause, such as `i >= size`. */
static void consider(Finder *finder, const Path *path, FailureCondition condition) {
    FailureConditionList *conditions = &finder->all[finder->loop].conditions;
    if (finder->attempts >= MAX_ATTEMPTS || conditions->count >= MAX_CONDITIONS || condition.literals.count == 0)
        return;
    Term failure = term_and(path_condition(path, NULL), term_junction(TERM_AND, condition.literals));
    TermList exact = path_conjuncts(path);
    Term cause = term_without_wraps(condition.literals.at[condition.literals.count - 1]);
    FailureCondition now = {.obligation = condition.obligation, .limit = condition.limit};
    now.index = condition.index && term_is_over_variables(condition.index) ? term_without_wraps(condition.index) : NULL;
    EACH(literal, exact) {
        if (*literal == finder->countdown.written)
            PUSH(now.literals, term_le(finder->countdown.distance, term_constant(0)));
        else if (term_is_over_variables(*literal))
            PUSH(now.literals, term_without_wraps(*literal));
    }
    EACH(literal, condition.literals)
        PUSH(now.literals, term_without_wraps(*literal));
    if (!term_is_over_variables(term_junction(TERM_AND, now.literals)))
        return;
    FailureCondition later;
    bool has_later = guess_later_failure(finder, now, cause, &later);
    bool wants_later = has_later && is_possible(finder, later);
    Term now_formula = term_junction(TERM_AND, now.literals);
    bool wants_now = literals_simplify(&now.literals) && is_possible(finder, now);
    finder->attempts += wants_later || wants_now;
    if (wants_later && is_proved(finder, failure, now_formula, term_junction(TERM_AND, later.literals)))
        PUSH(*conditions, later);
    else if (!wants_now || !is_proved(finder, failure, now_formula, term_truth(false)))
        return;
    if (wants_now)
        PUSH(*conditions, now);
}

static bool may_fail(const Analysis *analysis, const Statement *statement) {
    const Finding *finding = finding_for(analysis, statement);
    return !finding || finding->verdict != VERDICT_PROVED;
}

static void consider_cause(Finder *finder, const Obligation *obligation, Term cause) {
    FailureCondition condition = {.obligation = obligation, .index = obligation->index, .limit = obligation->limit};
    PUSH(condition.literals, cause);
    if (cause->kind != TERM_FALSE)
        consider(finder, obligation->path, condition);
}

static void consider_obligation(Finder *finder, const Obligation *obligation) {
    CheckKind kind = obligation->kind;
    if ((kind != CHECK_INDEX && kind != CHECK_DIVISOR && kind != CHECK_LENGTH) || obligation->statement->advisory ||
        !may_fail(finder->analysis, obligation->statement))
        return;
    if (!obligation->index) {
        consider_cause(finder, obligation, term_not(obligation->holds));
        return;
    }
    consider_cause(finder, obligation, term_le(obligation->limit, obligation->index));
    consider_cause(finder, obligation, term_lt(obligation->index, term_constant(0)));
}

static void inherit(Finder *finder, int inner) {
    const Graph *iteration = finder->facts->iteration;
    State start = iteration->loops[inner].start;
    for (int i = 0; start.path && i < finder->all[inner].conditions.count; i++) {
        FailureCondition condition = finder->all[inner].conditions.at[i];
        TermList literals = {0};
        EACH(literal, condition.literals) {
            Term outside = graph_instantiate(iteration, inner, start, *literal);
            if (outside->kind != TERM_TRUE || literals.count == 0)
                PUSH(literals, outside);
        }
        condition.literals = literals;
        condition.index = condition.index ? graph_instantiate(iteration, inner, start, condition.index) : NULL;
        condition.limit = condition.limit ? graph_instantiate(iteration, inner, start, condition.limit) : NULL;
        consider(finder, start.path, condition);
    }
}

void failure_conditions_find(Analysis *analysis, int loop, LoopFailures *all) {
    Finder finder;
    if (!prepare(&finder, analysis, loop, all))
        return;
    EACH(obligation, finder.facts->iteration->obligations) {
        if (analysis->flow->loop_of[obligation->block] == loop)
            consider_obligation(&finder, obligation);
    }
    for (int inner = loop + 1; inner < analysis->flow->loops.count; inner++) {
        if (analysis->flow->loops.at[inner].parent == loop)
            inherit(&finder, inner);
    }
}
