/* Proves an adopted proof again. Nothing is learnt and nothing is dropped: cvc5 confirms every lemma's
 * establishment and preservation and every `proved` verdict, or the proof is refused as a whole. */
#include "engine/proof/proof.h"

/* A query is sliced for all its goals at once, and may then lack what one of them needs. So each that fails gets a
 * second try alone. */
static bool hold_at_effort(Analysis *analysis, Question question, const Effort *effort) {
    Budget own = analysis->budget;
    analysis->budget = budget_unmetered(own, effort);
    const bool *failed = teacher_prove(analysis, &question);
    bool holds = true;
    for (int i = 0; holds && i < question.goals.count; i++) {
        Question alone = question;
        alone.goals = (TermList){&question.goals.at[i], 1, 0};
        holds = !failed[i] || teacher_confirms(analysis, alone);
    }
    analysis->budget = own;
    return holds;
}

/* Queries at deep effort are large and slow. Most goals also follow from quick effort's small slice, so that is tried
 * first. */
static bool goals_hold(Analysis *analysis, Question question) {
    const Effort *effort = analysis->budget.effort;
    return hold_at_effort(analysis, question, &EFFORT_QUICK) ||
           (effort != &EFFORT_QUICK && hold_at_effort(analysis, question, effort));
}

static bool step_holds(Analysis *analysis, int loop, bool is_preservation) {
    Question question = question_of_loop(analysis, loop, is_preservation);
    if (!question.path)
        return true;
    EACH(lemma, analysis->loops[loop].lemmas)
        PUSH(question.goals, goal_of_lemma(analysis, loop, is_preservation, lemma->formula));
    return goals_hold(analysis, question);
}

bool proof_holds(Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        if (!step_holds(analysis, loop, false) || !step_holds(analysis, loop, true))
            return false;
    }
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_PROVED && finding_needs_proof(finding) &&
            !goals_hold(analysis, question_of_obligation(analysis, finding->obligation)))
            return false;
    }
    return true;
}
