/* Incremental ICE (LimICE) over all loops at once. A counterexample to an obligation, or to a candidate's establishment
 * or preservation, passes through some loop heads. If a clause can exclude one of those states, it becomes a candidate
 * there: that is how a goal reaches a neighbouring loop. If none can, the states are as good as reachable, so the state
 * that they lead to is a positive example, and the candidates false in it go to the reserve. Whenever the candidates
 * are inductive relative to the lemmas before them, they join the lemma sequence for good. */
#include "engine/ice/ice.h"

enum { MAX_TARGETS = 6 };

static const struct {
    int rounds, clause_length;
    bool needs_program_literal;
} LEVELS[ICE_LEVELS] = {{250, 2, true}, {500, 2, false}, {700, 3, false}};

typedef struct {
    Analysis *analysis;
    int level, rounds_left, proved;
    Sample **samples; /* made on first use */
} Learning;

typedef enum { HOLDS, PROGRESSED, STUCK } Progress;

/* The loops that a counterexample passed through and that have examples, latest first. */
static IntList counterexample_loops(const Analysis *analysis, const Question *question, const Model *model) {
    IntList loops = {0};
    EACH(loop, question->used_loops) {
        Term was_there = path_condition(analysis->graph->loops[*loop].head.path, question->path);
        if (analysis->loops[*loop].examples && model_satisfies(model, was_there))
            PUSH(loops, *loop);
    }
    return loops;
}

static Sample *sample_of(Learning *learning, int loop) {
    if (!learning->samples[loop]) {
        learning->samples[loop] = NEW(Sample, 1);
        *learning->samples[loop] = sample_new(learning->analysis, loop, learning->level);
    }
    return learning->samples[loop];
}

static SamplePoint point_at(Learning *learning, int loop, State state, const Model *model) {
    return sample_point_of_model(learning->analysis, loop, sample_of(learning, loop), state, model);
}

static bool exclude_a_state(Learning *learning, const Question *question, const Model *model) {
    Analysis *analysis = learning->analysis;
    IntList loops = counterexample_loops(analysis, question, model);
    Term best = NULL;
    int best_loop = NONE;
    int best_score = 0;
    EACH(loop, loops) {
        SamplePoint point = point_at(learning, *loop, analysis->graph->loops[*loop].head, model);
        Sample *sample = sample_of(learning, *loop);
        int score = 0;
        Term clause = point ? clause_synthesise(sample, point, LEVELS[learning->level].clause_length,
                                                LEVELS[learning->level].needs_program_literal, &score)
                            : NULL;
        if (clause && (!best || score < best_score)) {
            best = clause;
            best_loop = *loop;
            best_score = score;
        }
        if (point && question->lemmas.count == 0)
            PUSH(sample->negative, point);
        if (!analysis_uses(analysis, "propagation"))
            break;
    }
    return best && lemma_propose(analysis, best_loop, best);
}

/* Without the solver, ANSWER_PROVED says only that a search found nothing; `pursue` then asks again with it. */
static Answer ask(Analysis *analysis, Question *question, bool use_solver, bool *failed, Model *model) {
    Query query = teacher_query(analysis, question);
    if (use_solver)
        return teacher_ask_solver(analysis, query, failed, model);
    bool found =
        search_counterexamples(query, teacher_search_moves(analysis, query) / 2, &analysis->random, failed, model) > 0;
    return found ? ANSWER_COUNTEREXAMPLE : ANSWER_PROVED;
}

static Progress check_step(Learning *learning, int loop, bool is_preservation, bool use_solver) {
    Analysis *analysis = learning->analysis;
    Question question = question_of_candidates(analysis, loop, is_preservation);
    bool *failed = NEW(bool, question.goals.count);
    Model model;
    Answer answer = question.goals.count == 0 ? ANSWER_PROVED : ask(analysis, &question, use_solver, failed, &model);
    if (answer != ANSWER_COUNTEREXAMPLE)
        return answer == ANSWER_PROVED ? HOLDS : STUCK;
    const LoopNode *node = &analysis->graph->loops[loop];
    Sample *sample = sample_of(learning, loop);
    SamplePoint before = is_preservation ? point_at(learning, loop, node->head, &model) : NULL;
    SamplePoint after = point_at(learning, loop, is_preservation ? node->back : node->start, &model);
    if (before && after) {
        PUSH(sample->before, before);
        PUSH(sample->after, after);
    }
    if (exclude_a_state(learning, &question, &model))
        return PROGRESSED;
    if (after)
        PUSH(sample->positive, after);
    for (int i = 0; i < question.goals.count; i++) {
        if (failed[i])
            lemma_drop(analysis, loop, &analysis->loops[loop].lemmas.at[question.lemmas.at[i]]);
    }
    return after ? PROGRESSED : STUCK;
}

static Progress check_candidates(Learning *learning, bool use_solver) {
    for (int is_preservation = 0; is_preservation < 2; is_preservation++) {
        for (int loop = 0; loop < learning->analysis->flow->loops.count; loop++) {
            Progress progress = check_step(learning, loop, is_preservation, use_solver);
            if (progress != HOLDS)
                return progress;
        }
    }
    return HOLDS;
}

static Progress check_obligation(Learning *learning, const Finding *finding, bool use_solver) {
    Analysis *analysis = learning->analysis;
    Question question = question_of_obligation(analysis, finding->obligation);
    bool failed = false;
    Model model;
    Answer answer = ask(analysis, &question, use_solver, &failed, &model);
    if (answer != ANSWER_COUNTEREXAMPLE)
        return answer == ANSWER_PROVED ? HOLDS : STUCK;
    if (exclude_a_state(learning, &question, &model))
        return PROGRESSED;
    obligations_try_model(analysis, analysis->graph, &model);
    return STUCK;
}

/* Counterexample filtering: a state that a lemma excludes no longer constrains the next lemma. The teacher's queries
 * assume every lemma, so all points gathered under the old ones are either excluded now or will come again. */
static void extend_sequence(Learning *learning) {
    for (int loop = 0; loop < learning->analysis->flow->loops.count; loop++) {
        int proved = lemmas_promote(&learning->analysis->loops[loop]);
        learning->proved += proved;
        Sample *sample = learning->samples[loop];
        if (proved > 0 && sample)
            sample->negative.count = sample->before.count = sample->after.count = 0;
    }
}

/* The disjunctions learnt for an obligation that stays open are true, but would only puzzle a reader, so they are not
 * shown. */
static void mark_leftovers(Analysis *analysis, const int *counts_before) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        for (int i = counts_before[loop]; i < analysis->loops[loop].lemmas.count; i++)
            analysis->loops[loop].lemmas.at[i].is_leftover =
                analysis->loops[loop].lemmas.at[i].formula->kind == TERM_OR;
    }
}

static void pursue(Learning *learning, Finding *finding) {
    int *counts_before = NEW(int, learning->analysis->flow->loops.count);
    for (int loop = 0; loop < learning->analysis->flow->loops.count; loop++)
        counts_before[loop] = learning->analysis->loops[loop].lemmas.count;
    while (learning->rounds_left-- > 0 && analysis_may_go_on(learning->analysis)) {
        Progress progress = check_candidates(learning, false);
        if (progress == HOLDS)
            progress = check_obligation(learning, finding, false);
        if (progress == HOLDS)
            progress = check_candidates(learning, true);
        if (progress == HOLDS) {
            extend_sequence(learning);
            progress = check_obligation(learning, finding, true);
        }
        if (progress == HOLDS)
            finding->verdict = VERDICT_PROVED;
        if (progress != PROGRESSED)
            break;
    }
    learning->proved += teacher_settle(learning->analysis);
    if (finding->verdict != VERDICT_PROVED)
        mark_leftovers(learning->analysis, counts_before);
}

int ice_incremental(Analysis *analysis, int level) {
    if (!analysis_uses(analysis, "incremental") || analysis->flow->loops.count == 0)
        return 0;
    Learning learning = {analysis, level, LEVELS[level].rounds, 0, NEW(Sample *, analysis->flow->loops.count)};
    /* An index that the first level leaves open nearly always needs a precondition, which no lemma can give. */
    if (analysis_is_long(analysis) || (analysis->budget.charges_by_size && level > 0))
        learning.rounds_left /= 8;
    int targets = 0;
    for (int asserts = 1; asserts >= 0; asserts--) {
        EACH(finding, analysis->findings) {
            if (finding->verdict == VERDICT_UNKNOWN && (finding->kind == CHECK_ASSERT) == asserts &&
                (asserts || targets++ < MAX_TARGETS))
                pursue(&learning, finding);
        }
    }
    return learning.proved;
}
