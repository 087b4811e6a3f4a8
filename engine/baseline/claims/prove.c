/* Proves claims. Invariants go first, through the teacher. Any other fact is tried on one iteration from any state,
 * which is how it was found, and then with all that the function says about the loop's head. */
#include "engine/baseline/claims/claims.h"
#include "engine/schedule/schedule.h"

#include <string.h>

enum {
    SOLVER_STEPS = 20000,
    LARGEST_GOAL = 120,
    LARGEST_LOOP_IN_CONTEXT = 300,
    MOST_SPLITS = 24,
    SEARCH_MOVES = 100,
    MOVES_PER_GOAL = 20,
    QUESTIONS = 2000
};

static const SliceLimits SLICE = {.rounds = 3, .size = 100, .is_exact = true};

const char *const FACT_STATUS_NAMES[] = {"broken", "unproved", "unmatched", "gained", "kept"};

static bool suits_kind(Term formula, FactKind kind) {
    return kind != FACT_INVARIANT || term_is_over_variables(formula);
}

Claim claim_read(Procedure *procedure, int loop, Fact fact) {
    Claim claim = {fact, loop, FACT_UNMATCHED, .block = NONE};
    if (fact.kind == FACT_OBLIGATION) {
        claim.status = obligation_kind(fact.topic) == NONE ? FACT_UNMATCHED : FACT_UNPROVED;
        return claim;
    }
    claim.later_loop = later_loop_of(procedure, loop, fact.kind, fact.topic);
    if (claim.later_loop == NONE && loop != NONE)
        return claim;
    claim.formula = fact_read(procedure, loop, claim.later_loop, fact.text);
    if (!claim.formula || !suits_kind(claim.formula, fact.kind))
        return claim;
    claim.points = points_find(procedure, loop, fact.kind, fact.topic);
    bool has_operands = true;
    EACH(point, claim.points)
        has_operands &= point_instance(procedure, loop, point, claim.formula) != NULL;
    if (has_operands && (claim.points.count > 0 || !*fact.topic))
        claim.status = FACT_UNPROVED;
    return claim;
}

/* Where goals are to hold, and what may be assumed there. */
typedef struct {
    Procedure *procedure;
    const Point *point;
    int loop;
    bool uses_function; /* what is known at the loop's head, and not only the way from there */
} Context;

static Query whole_query(const Context *context, TermList goals) {
    Analysis *analysis = context->procedure->analysis;
    const Point *point = context->point;
    if (point->graph == analysis->graph) {
        Question question = {point->state.path, analysis->flow->position[point->block], goals, .loop = NONE};
        return question_in_full(analysis, &question);
    }
    if (!context->uses_function)
        return (Query){.hypotheses = path_conjuncts(point->state.path), .goals = goals};
    State head = analysis->graph->loops[context->loop].head;
    Question question = {head.path, analysis->flow->loops.at[context->loop].first, .loop = NONE};
    Term reached = path_condition(point->state.path, NULL);
    EACH(goal, goals)
        PUSH(question.goals, graph_instantiate(analysis->graph, context->loop, head, term_implies(reached, *goal)));
    return question_in_full(analysis, &question);
}

static bool is_evident(const Context *context, Term goal) {
    int splits = MOST_SPLITS;
    if (goal->kind == TERM_TRUE || term_is_impossible(term_not(goal), &splits))
        return true;
    Query query = whole_query(context, (TermList){&goal, 1, 1});
    Term failure = term_and(term_junction(TERM_AND, query.hypotheses), term_not(query.goals.at[0]));
    splits = MOST_SPLITS * LARGEST_GOAL / (LARGEST_GOAL + term_size(failure));
    return term_is_impossible(failure, &splits);
}

static Answer decide(const Context *context, TermList goals, bool *failed) {
    Procedure *procedure = context->procedure;
    Query query = whole_query(context, goals);
    Term all = term_junction(TERM_AND, query.goals);
    if (all->kind == TERM_TRUE || term_size(all) > LARGEST_GOAL)
        return all->kind == TERM_TRUE ? ANSWER_PROVED : ANSWER_UNKNOWN;
    query.owners = (IntList){0};
    instantiate_quantifiers(&query);
    query = query_slice(query, SLICE);
    query_add_facts(&query, false);
    int moves = SEARCH_MOVES + MOVES_PER_GOAL * goals.count;
    if (search_counterexamples(query, moves, &procedure->analysis->random, failed, NULL) > 0)
        return ANSWER_COUNTEREXAMPLE;
    if (query_is_nonlinear(query))
        query = query_linearise(query, 0);
    return solver_ask(procedure->analysis->solver, query, SOLVER_STEPS, failed, NULL);
}

/* Clears holds[i] for each goal that is not proved. Goals are asked together, and halved when that is too hard. */
static void prove_goals(const Context *context, TermList goals, bool *holds) {
    for (;;) {
        TermList open = {0};
        IntList places = {0};
        for (int i = 0; i < goals.count; i++) {
            if (holds[i] && goals.at[i]->kind != TERM_TRUE) {
                PUSH(open, goals.at[i]);
                PUSH(places, i);
            }
        }
        bool *failed = NEW(bool, open.count);
        if (open.count == 0 || decide(context, open, failed) == ANSWER_PROVED)
            return;
        bool has_failure = false;
        for (int i = 0; i < open.count; i++) {
            holds[places.at[i]] = !failed[i] && open.count > 1;
            has_failure |= !holds[places.at[i]];
        }
        if (!has_failure) {
            int half = places.at[open.count / 2];
            prove_goals(context, (TermList){goals.at, half, 0}, holds);
            prove_goals(context, (TermList){goals.at + half, goals.count - half, 0}, holds + half);
            return;
        }
    }
}

static void prove_at_point(Context context, TermList goals, bool *holds) {
    for (int i = 0; i < goals.count; i++) {
        if (holds[i] && is_evident(&context, goals.at[i]))
            goals.at[i] = term_truth(true);
    }
    bool *is_left = arena_copy(NULL, holds, (size_t)goals.count);
    prove_goals(&context, goals, holds);
    const Graph *graph = context.procedure->analysis->graph;
    if (context.point->graph == graph || !graph->loops[context.loop].head.path ||
        graph->flow->loops.at[context.loop].size > LARGEST_LOOP_IN_CONTEXT)
        return;
    for (int i = 0; i < goals.count; i++)
        is_left[i] &= !holds[i];
    context.uses_function = true;
    prove_goals(&context, goals, is_left);
    for (int i = 0; i < goals.count; i++)
        holds[i] |= is_left[i];
}

static bool share_points(const Claim *x, const Claim *y) {
    return x->loop == y->loop && x->fact.kind == y->fact.kind && strcmp(x->fact.topic, y->fact.topic) == 0;
}

static void prove_group(Procedure *procedure, ClaimList group) {
    bool *holds = NEW(bool, group.count);
    PointList points = {0};
    for (int i = 0; i < group.count; i++) {
        holds[i] = group.at[i].status == FACT_UNPROVED;
        points = holds[i] ? group.at[i].points : points;
    }
    int loop = group.at[0].loop;
    EACH(point, points) {
        TermList goals = {0};
        for (int i = 0; i < group.count; i++) {
            Term formula = holds[i] ? group.at[i].formula : term_truth(true);
            PUSH(goals, group.at[i].fact.kind == FACT_INVARIANT
                            ? graph_instantiate(point->graph, loop, point->state, formula)
                            : point_instance(procedure, loop, point, formula));
        }
        prove_at_point((Context){procedure, point, loop, false}, goals, holds);
    }
    for (int i = 0; i < group.count; i++)
        group.at[i].status = holds[i] ? FACT_KEPT : group.at[i].status;
}

static void settle_invariants(Procedure *procedure, ClaimList claims) {
    Analysis *analysis = procedure->analysis;
    bool has_candidate = false;
    bool is_plain = true;
    EACH(claim, claims) {
        if (claim->fact.kind != FACT_INVARIANT || claim->status != FACT_UNPROVED || claim->points.count == 0)
            continue;
        has_candidate |= lemma_propose(analysis, claim->loop, claim->formula);
        is_plain &= term_collect(claim->formula, TERM_SELECT).count == 0 &&
                    term_collect(claim->formula, TERM_PRODUCT).count == 0;
    }
    /* Only deep effort keeps elements and products in its queries. */
    analysis->budget.effort = is_plain && !procedure->has_searched ? &EFFORT_QUICK : &EFFORT_DEEP;
    analysis->budget.questions_left = QUESTIONS;
    if (has_candidate)
        teacher_settle(analysis);
    analysis->budget.effort = &EFFORT_QUICK;
}

void claims_prove(Procedure *procedure, ClaimList claims) {
    settle_invariants(procedure, claims);
    for (int first = 0, end = 1; first < claims.count; first = end++) {
        while (end < claims.count && share_points(&claims.at[first], &claims.at[end]))
            end++;
        if (claims.at[first].fact.kind != FACT_OBLIGATION)
            prove_group(procedure, (ClaimList){claims.at + first, end - first, 0});
    }
    EACH(claim, claims) {
        if (claim->fact.kind == FACT_OBLIGATION)
            obligations_judge(procedure, claim);
    }
}

void claims_prove_with_learners(Procedure *procedure, ClaimList claims) {
    bool has_open = false;
    EACH(claim, claims)
        has_open |= claim->status == FACT_UNPROVED &&
                    (claim->fact.kind == FACT_INVARIANT || claim->fact.kind == FACT_OBLIGATION);
    if (has_open && !procedure->has_searched) {
        procedure->has_searched = true;
        procedure->analysis->budget.questions_left = QUESTIONS;
        analysis_search(procedure->analysis);
        claims_prove(procedure, claims);
    }
}
