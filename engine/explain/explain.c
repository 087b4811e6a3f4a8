/* InvWeaver's diagnosis, for `prove --explain`. The obligation's weakest precondition is tried as a lemma of the
 * nearest loop. The step at which it fails gives the cause, the loops in the counterexample give the scope, and the two
 * together say in which direction to repair. */
#include "engine/explain/explain.h"

#include "engine/checks/checks.h"

enum { MAX_VALUES_SHOWN = 8 };

static const char *describe_state(const Analysis *analysis, int loop, State state, const Model *model) {
    const LoopFacts *facts = &analysis->loops[loop];
    const char *text = "";
    for (int i = 0, shown = 0; i < facts->changing.count + facts->steady.count && shown < MAX_VALUES_SHOWN; i++) {
        Term symbol =
            i < facts->changing.count ? facts->changing.at[i].symbol : facts->steady.at[i - facts->changing.count];
        Wide value;
        if (check_is_visible(analysis, loop, symbol) &&
            !analysis_variable(analysis, symbol->variable)->type.is_pointer &&
            model_evaluate(model, state_read(analysis->graph, state, symbol->variable), &value))
            text = arena_format("%s%s{%d} = %s", text, shown++ > 0 ? ", " : "", symbol->variable, wide_text(value));
    }
    return *text ? text : "a state that no variable shows";
}

static Term weakest_precondition(Analysis *analysis, int loop, const Finding *finding) {
    LoopFacts *facts = &analysis->loops[loop];
    if (!facts->onward)
        facts->onward = graph_from_head(analysis->flow, loop);
    EACH(obligation, facts->onward->obligations) {
        if (obligation->statement != finding->statement)
            continue;
        Term clause = term_junction(TERM_OR, goals_clause(obligation->path, obligation->holds));
        if (term_is_over_variables(clause) && check_is_visible(analysis, loop, clause))
            return clause;
    }
    return NULL;
}

const char *explain_candidate(Analysis *analysis, int loop, Term needed) {
    const LoopNode *node = &analysis->graph->loops[loop];
    const char *text = needed ? check_text(analysis, analysis->flow->loops.at[loop].written, needed) : NULL;
    for (int is_preservation = 0; text && is_preservation < 2; is_preservation++) {
        Question question = question_of_loop(analysis, loop, is_preservation);
        if (!question.path)
            continue;
        PUSH(question.goals, goal_of_lemma(analysis, loop, is_preservation, needed));
        if (is_preservation)
            question.path = path_assume(question.path, graph_instantiate(analysis->graph, loop, node->head, needed));
        bool failed = false;
        Model model;
        if (teacher_decide(analysis, teacher_query(analysis, &question), &failed, &model) != ANSWER_COUNTEREXAMPLE)
            continue;
        const char *state = describe_state(analysis, loop, is_preservation ? node->head : node->start, &model);
        if (is_preservation)
            return arena_format(
                "preservation fails: the loop must keep %s, but an iteration from %s breaks it; a lemma of this loop "
                "must exclude that state",
                text, state);
        return arena_format("establishment fails: the loop must start with %s, but may start with %s; %s", text, state,
                            question.used_loops.count > 0
                                ? "a lemma of a loop before or around it must exclude that state"
                                : "the code before it allows that state");
    }
    return NULL;
}

static void explain(Analysis *analysis, Finding *finding) {
    Question question = question_of_obligation(analysis, finding->obligation);
    bool failed = false;
    Model model;
    Answer answer = teacher_decide(analysis, teacher_query(analysis, &question), &failed, &model);
    finding->explained_at = NONE;
    if (answer != ANSWER_COUNTEREXAMPLE) {
        finding->explanation = "provability is undecided: the solver ran out of steps or time";
        return;
    }
    int loop = NONE;
    EACH(used, question.used_loops) {
        Term was_there = path_condition(analysis->graph->loops[*used].head.path, question.path);
        if (loop == NONE && analysis->loops[*used].iteration && model_satisfies(&model, was_there))
            loop = *used;
    }
    if (loop == NONE) {
        finding->explanation = "provability fails, and no loop is to blame";
        return;
    }
    finding->explained_at = analysis->flow->loops.at[loop].head;
    finding->explanation = explain_candidate(analysis, loop, weakest_precondition(analysis, loop, finding));
    if (!finding->explanation)
        finding->explanation = arena_format("provability fails: its lemmas allow %s, from which the obligation fails",
                                            describe_state(analysis, loop, analysis->graph->loops[loop].head, &model));
}

void explain_open_obligations(Analysis *analysis) {
    analysis->budget.questions_left += 3 * analysis->findings.count;
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_UNKNOWN)
            explain(analysis, finding);
    }
}
