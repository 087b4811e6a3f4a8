/* Turns a question about a point of the graph into a query, and decides it within the budget. */
#include "engine/teach/teach.h"

enum { MOVES_PER_GOAL = 15 };

Question question_at(const Analysis *analysis, const Path *path, int block, Term goal) {
    Question question = {path, analysis->flow->position[block], .loop = NONE};
    PUSH(question.goals, goal);
    return question;
}

Question question_of_obligation(const Analysis *analysis, const Obligation *obligation) {
    return question_at(analysis, obligation->path, obligation->block, obligation->holds);
}

Question question_of_loop(const Analysis *analysis, int loop, bool is_preservation) {
    const LoopNode *node = &analysis->graph->loops[loop];
    const Loop *shape = &analysis->flow->loops.at[loop];
    if (is_preservation)
        return (Question){node->back.path, shape->last, .loop = loop};
    return (Question){node->start.path, shape->first - 1, .loop = NONE};
}

Term goal_of_lemma(const Analysis *analysis, int loop, bool is_preservation, Term formula) {
    const LoopNode *node = &analysis->graph->loops[loop];
    State state = is_preservation ? node->back : node->start;
    Term goal = graph_instantiate(analysis->graph, loop, state, formula);
    /* A table ends where a value would overflow, which no run gets past. */
    TermList symbols = is_preservation && term_is_table(formula) ? term_collect(formula, TERM_SYMBOL) : (TermList){0};
    EACH(symbol, symbols) {
        if ((*symbol)->role == ROLE_VARIABLE && !(*symbol)->is_array) {
            Term value = state_read(analysis->graph, state, (*symbol)->variable);
            goal = term_implies(term_within(value, (*symbol)->low, (*symbol)->high), goal);
        }
    }
    return goal;
}

Question question_of_candidates(const Analysis *analysis, int loop, bool is_preservation) {
    Question question = question_of_loop(analysis, loop, is_preservation);
    const LoopFacts *facts = &analysis->loops[loop];
    for (int i = 0; question.path && i < facts->lemmas.count; i++) {
        const Lemma *lemma = &facts->lemmas.at[i];
        if (lemma->status != LEMMA_CANDIDATE || lemma->is_implied)
            continue;
        Term goal = goal_of_lemma(analysis, loop, is_preservation, lemma->formula);
        if (goal->kind == TERM_TRUE && !is_preservation)
            continue;
        PUSH(question.goals, goal);
        PUSH(question.lemmas, i);
    }
    return question;
}

static TermMap mentioned;

static void mention(Term x) {
    if (!term_has_role(x, ROLE_HEAD) || term_map_get(&mentioned, x) != NONE)
        return;
    term_map_set(&mentioned, x, 1);
    for (int i = 0; i < x->count; i++)
        mention(x->parts[i]);
}

static bool is_mentioned(const Analysis *analysis, int loop) {
    EACH(symbol, analysis->graph->loops[loop].changed) {
        if (term_map_get(&mentioned, *symbol) != NONE)
            return true;
    }
    return false;
}

/* `among` is NULL for all loops. */
static IntList dependencies_under(const Analysis *analysis, const Question *question, TermList conditions, Bits among) {
    term_map_clear(&mentioned);
    EACH(condition, conditions)
        mention(*condition);
    EACH(goal, question->goals)
        mention(*goal);
    IntList loops = {0};
    for (int loop = analysis->flow->loops.count - 1; loop >= 0; loop--) {
        if ((among && !bits_has(among, loop)) || analysis->flow->loops.at[loop].first > question->position ||
            !is_mentioned(analysis, loop))
            continue;
        PUSH(loops, loop);
        EACH(lemma, analysis->loops[loop].lemmas) {
            if (lemma_is_assumed(lemma))
                mention(lemma->at_head);
        }
    }
    return loops;
}

IntList question_dependencies(const Analysis *analysis, const Question *question) {
    return dependencies_under(analysis, question, path_conjuncts(question->path), NULL);
}

static void assume_lemmas(const Analysis *analysis, int loop, const Question *question, Query *query) {
    const LoopFacts *facts = &analysis->loops[loop];
    Term was_there = path_condition(analysis->graph->loops[loop].head.path, question->path);
    for (int i = 0; i < facts->lemmas.count; i++) {
        if (!lemma_is_assumed(&facts->lemmas.at[i]))
            continue;
        PUSH(query->hypotheses, term_implies(was_there, facts->lemmas.at[i].at_head));
        PUSH(query->owners, loop == question->loop ? int_list_find(question->lemmas, i) : NONE);
    }
}

static Query query_under(const Analysis *analysis, Question *question, TermList conditions, Bits among) {
    Query query = {.hypotheses = conditions, .goals = question->goals};
    if (question->loop != NONE)
        query.frontier = analysis->graph->loops[question->loop].frontier;
    while (query.owners.count < query.hypotheses.count)
        PUSH(query.owners, NONE);
    question->used_loops = dependencies_under(analysis, question, conditions, among);
    EACH(loop, question->used_loops)
        assume_lemmas(analysis, *loop, question, &query);
    return query;
}

Query question_in_full(const Analysis *analysis, Question *question) {
    return query_under(analysis, question, path_conjuncts(question->path), NULL);
}

/* Makes a query ground and small, and adds what is known of its operations. */
static Query prepared(const Analysis *analysis, Query query) {
    const Effort *effort = analysis->budget.effort;
    SliceLimits limits = analysis_is_long(analysis) ? effort->slice_in_long_function : effort->slice;
    instantiate_quantifiers(&query);
    query = query_slice(query, limits);
    query_add_facts(&query, effort->multiplies);
    return query;
}

Query teacher_query(Analysis *analysis, Question *question) {
    if (analysis->budget.effort->assumes_every_loop)
        return prepared(analysis, question_in_full(analysis, question));
    Nearby nearby = question_nearby(analysis, question);
    return prepared(analysis, query_under(analysis, question, nearby.conditions, nearby.loops));
}

int teacher_search_moves(const Analysis *analysis, Query query) {
    return analysis->budget.effort->search_moves + MOVES_PER_GOAL * query.goals.count;
}

Answer teacher_ask_solver(Analysis *analysis, Query query, bool *failed, Model *model) {
    if (!budget_charge(&analysis->budget, query))
        return ANSWER_UNKNOWN;
    const Effort *effort = analysis->budget.effort;
    if (effort->slice.is_exact && query_is_nonlinear(query)) {
        if (effort->multiplies)
            return teacher_ask_nonlinear(analysis, query, failed, model);
        query = query_linearise(query, 0);
    }
    return solver_ask(analysis->solver, query, budget_solver_steps(&analysis->budget), failed, model);
}

Answer teacher_decide(Analysis *analysis, Query query, bool *failed, Model *model) {
    Model unused;
    if (term_junction(TERM_AND, query.goals)->kind == TERM_TRUE)
        return ANSWER_PROVED;
    if (search_counterexamples(query, teacher_search_moves(analysis, query), &analysis->random, failed,
                               model ? model : &unused) > 0)
        return ANSWER_COUNTEREXAMPLE;
    return teacher_ask_solver(analysis, query, failed, model);
}

bool teacher_confirms(Analysis *analysis, Question question) {
    Query query = teacher_query(analysis, &question);
    return teacher_decide(analysis, query, NEW(bool, query.goals.count), NULL) == ANSWER_PROVED;
}

bool teacher_implies(Analysis *analysis, TermList hypotheses, Term goal) {
    Query query = {.hypotheses = hypotheses};
    PUSH(query.goals, goal);
    bool failed = false;
    return teacher_decide(analysis, prepared(analysis, query), &failed, NULL) == ANSWER_PROVED;
}

bool teacher_finds_plausible(Analysis *analysis, TermList hypotheses, Term goal) {
    bool failed = goal->kind == TERM_FALSE && hypotheses.count == 0;
    Query query = {.hypotheses = hypotheses, .goals = {&goal, 1, 1}};
    search_counterexamples(query, 80 + 15 * hypotheses.count, &analysis->random, &failed, NULL);
    return !failed;
}
