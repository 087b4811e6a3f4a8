/* Proves many goals at one point. One query for all is cheapest, so they are asked together. Those that a
 * counterexample breaks are set aside, and a query that is too hard is halved, down to the single goals that are. */
#include "engine/teach/teach.h"

/* Whether simplification alone shows it, which is much faster than the solver. */
static bool is_evident(const Analysis *analysis, Question question, Term goal) {
    const Effort *effort = analysis->budget.effort;
    int splits = effort->case_splits;
    if (term_is_impossible(term_not(goal), &splits))
        return true;
    question.goals = (TermList){&goal, 1, 1};
    Term failure = term_and(term_junction(TERM_AND, question_in_full(analysis, &question).hypotheses), term_not(goal));
    splits = effort->case_splits * effort->goal_size / (effort->goal_size + term_size(failure));
    return term_is_impossible(failure, &splits);
}

/* Asks about the goals at these places. `broken` gets a flag for each of them. */
static Answer ask(Analysis *analysis, Question *whole, IntList places, bool *broken) {
    Question part = {whole->path, whole->position, .loop = whole->loop};
    EACH(place, places) {
        PUSH(part.goals, whole->goals.at[*place]);
        if (whole->lemmas.count > 0)
            PUSH(part.lemmas, whole->lemmas.at[*place]);
    }
    Query query = teacher_query(analysis, &part);
    EACH(loop, part.used_loops)
        int_list_add_once(&whole->used_loops, *loop);
    Term all = term_junction(TERM_AND, query.goals);
    if (all->kind == TERM_TRUE)
        return ANSWER_PROVED;
    if (term_size(all) > analysis->budget.effort->goal_size)
        return ANSWER_UNKNOWN;
    if (whole->is_doubtful &&
        search_counterexamples(query, teacher_search_moves(analysis, query), &analysis->random, broken, NULL) > 0)
        return ANSWER_COUNTEREXAMPLE;
    return teacher_ask_solver(analysis, query, broken, NULL);
}

static void prove_some(Analysis *analysis, Question *question, IntList places, bool *failed) {
    if (places.count == 0)
        return;
    bool *broken = NEW(bool, places.count);
    if (ask(analysis, question, places, broken) == ANSWER_PROVED) {
        EACH(place, places)
            question->goals.at[*place] = term_truth(true);
        return;
    }
    IntList left = {0};
    for (int i = 0; i < places.count; i++) {
        failed[places.at[i]] = broken[i];
        if (!broken[i])
            PUSH(left, places.at[i]);
    }
    if (left.count < places.count) {
        if (question->lemmas.count == 0)
            prove_some(analysis, question, left, failed);
    } else if (places.count > 1 && analysis_may_go_on(analysis)) {
        int half = places.count / 2;
        prove_some(analysis, question, (IntList){places.at, half, 0}, failed);
        prove_some(analysis, question, (IntList){places.at + half, places.count - half, 0}, failed);
    } else {
        EACH(place, places)
            failed[*place] = true;
    }
}

bool *teacher_prove(Analysis *analysis, Question *question) {
    IntList open = {0};
    for (int i = 0; i < question->goals.count; i++) {
        Term *goal = &question->goals.at[i];
        if ((*goal)->kind == TERM_TRUE)
            continue;
        if (analysis->budget.effort->case_splits > 0 && is_evident(analysis, *question, *goal))
            *goal = term_truth(true);
        else
            PUSH(open, i);
    }
    bool *failed = NEW(bool, question->goals.count);
    prove_some(analysis, question, open, failed);
    return failed;
}
