/* Proves an adopted proof again. Nothing is searched for and nothing is dropped: cvc5 confirms every lemma's
 * establishment and preservation and every `proved` verdict, or the proof is refused as a whole. */
#include "engine/proof/proof.h"

/* Queries at deep effort are large and slow. Most goals also follow from quick effort's small slice, so that is tried
 * first. */
static bool follows_quickly(Analysis *analysis, Question question) {
    const Effort *effort = analysis->budget.effort;
    analysis->budget.effort = &EFFORT_QUICK;
    analysis->budget.questions_left = 1;
    bool follows = teacher_confirms(analysis, question);
    analysis->budget.effort = effort;
    return follows;
}

static bool solver_confirms(Analysis *analysis, Question question) {
    if (analysis->budget.effort != &EFFORT_QUICK && follows_quickly(analysis, question))
        return true;
    Query query = teacher_query(analysis, &question);
    if (term_junction(TERM_AND, query.goals)->kind == TERM_TRUE)
        return true;
    analysis->budget.questions_left = 1; /* the size of a proof bounds the number of questions */
    return teacher_ask_solver(analysis, query, NEW(bool, query.goals.count), NULL) == ANSWER_PROVED;
}

/* A query is sliced for all its goals at once, and may then lack what one of them needs. So on failure they are
 * halved. */
static bool goals_hold(Analysis *analysis, Question question, TermList goals) {
    question.goals = goals;
    if (goals.count == 0 || solver_confirms(analysis, question))
        return true;
    int half = goals.count / 2;
    return half > 0 && goals_hold(analysis, question, (TermList){goals.at, half, 0}) &&
           goals_hold(analysis, question, (TermList){goals.at + half, goals.count - half, 0});
}

static bool step_holds(Analysis *analysis, int loop, bool is_preservation) {
    Question question = question_of_loop(analysis, loop, is_preservation);
    if (!question.path)
        return true;
    TermList goals = {0};
    EACH(lemma, analysis->loops[loop].lemmas) {
        Term goal = goal_of_lemma(analysis, loop, is_preservation, lemma->formula);
        if (goal->kind != TERM_TRUE)
            PUSH(goals, goal);
    }
    return goals_hold(analysis, question, goals);
}

bool proof_holds(Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        if (!step_holds(analysis, loop, false) || !step_holds(analysis, loop, true))
            return false;
    }
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_PROVED && finding_needs_proof(finding) &&
            !solver_confirms(analysis, question_of_obligation(analysis, finding->obligation)))
            return false;
    }
    return true;
}
