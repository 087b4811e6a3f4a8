/* Finds the candidates that are inductive together, by dropping those that fail until none does (Houdini). A nest of
 * loops is settled as a whole, since its lemmas support each other; nests are settled in program order. Search does
 * most of the dropping. Nothing is proved until cvc5 has confirmed every step against the lemmas that finally stand. */
#include "engine/teach/teach.h"

/* The establishment or the preservation of one loop's candidates. */
typedef struct {
    int loop;
    bool is_preservation;
    IntList used_loops;
    int revisions; /* revisions_of when it last passed, or NONE; it is repeated once that changes */
} Step;

typedef LIST(Step) StepList;

static int revisions_of(const Analysis *analysis, const Step *step) {
    int total = analysis->loops[step->loop].revision;
    EACH(loop, step->used_loops)
        total += analysis->loops[*loop].revision;
    return total;
}

/* A flag for each goal that a search breaks. */
static bool *search(Analysis *analysis, Question *question) {
    bool *failed = NEW(bool, question->goals.count);
    if (question->goals.count > 0 && analysis_may_go_on(analysis)) {
        Query query = teacher_query(analysis, question);
        search_counterexamples(query, teacher_search_moves(analysis, query), &analysis->random, failed, NULL);
    }
    for (int i = 0; i < question->goals.count; i++)
        failed[i] |= question->goals.at[i]->kind == TERM_FALSE;
    return failed;
}

/* Returns whether it dropped anything. */
static bool take_step(Analysis *analysis, Step *step, bool use_solver) {
    if (step->revisions == revisions_of(analysis, step))
        return false;
    Question question = question_of_candidates(analysis, step->loop, step->is_preservation);
    const bool *failed = use_solver ? teacher_prove(analysis, &question) : search(analysis, &question);
    bool dropped = false;
    for (int i = 0; i < question.goals.count; i++) {
        if (failed[i]) {
            lemma_drop(analysis, step->loop, &analysis->loops[step->loop].lemmas.at[question.lemmas.at[i]]);
            dropped = true;
        }
    }
    if (dropped && use_solver)
        lemmas_mark_implied(analysis, step->loop);
    step->used_loops = question.used_loops;
    step->revisions = dropped && use_solver ? NONE : revisions_of(analysis, step);
    return dropped;
}

static void repeat_until_stable(Analysis *analysis, StepList steps, bool use_solver) {
    EACH(step, steps)
        step->revisions = NONE;
    for (bool dropped = true; dropped;) {
        dropped = false;
        /* Dropping `i < n` revives `i <= n`, which it implied. Another round over the whole nest is costly, so the same
         * step is repeated first, until it drops nothing. */
        EACH(step, steps) {
            while (take_step(analysis, step, use_solver))
                dropped = true;
        }
    }
}

static int settle_nest(Analysis *analysis, int first, int end) {
    StepList steps = {0};
    for (int loop = first; loop < end; loop++)
        PUSH(steps, ((Step){.loop = loop}));
    for (int loop = end - 1; loop >= first; loop--)
        PUSH(steps, ((Step){.loop = loop, .is_preservation = true}));
    repeat_until_stable(analysis, steps, false);
    for (int loop = first; loop < end; loop++)
        lemmas_mark_implied(analysis, loop);
    repeat_until_stable(analysis, steps, true);
    int proved = 0;
    for (int loop = first; loop < end; loop++)
        proved += lemmas_promote(&analysis->loops[loop]);
    return proved;
}

int teacher_settle(Analysis *analysis) {
    const Flow *flow = analysis->flow;
    int proved = 0;
    for (int first = 0, end = 1; first < flow->loops.count; first = end++) {
        while (end < flow->loops.count && flow->loops.at[end].parent != NONE)
            end++;
        proved += settle_nest(analysis, first, end);
    }
    return proved;
}
