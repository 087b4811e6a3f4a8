/* Starts a lesson from a function's outcome, and adds what it proves to a copy of that outcome. The copy has a key of
 * its own, which covers the model and its prompts, and is never kept when a reply was missing. */
#include "engine/llm/learner/learner.h"

#include "engine/llm/learner/lesson.h"
#include "engine/llm/suggestion.h"

#include <string.h>

static const OutcomeObligation *find_obligation(const Outcome *outcome, int statement, CheckKind kind) {
    EACH(obligation, outcome->obligations) {
        if (obligation->statement == statement && obligation->kind == kind)
            return obligation;
    }
    return NULL;
}

static bool is_decided(const OutcomeObligation *obligation) {
    return obligation && obligation->verdict != VERDICT_UNKNOWN;
}

static bool may_improve(const Outcome *outcome) {
    bool is_open = false;
    EACH(obligation, outcome->obligations)
        is_open |= !is_decided(obligation);
    return is_open && outcome->loops.count > 0 && llm_source(outcome->function);
}

/* The long search is not repeated: the facts that it found are proposed again, and what it decided is not pursued. */
static Analysis *resume(const Driver *driver, const Outcome *outcome, Options options) {
    Analysis *analysis = analysis_begin(outcome->function, options, driver->budget, driver->solver);
    EACH(finding, analysis->findings) {
        if (is_decided(find_obligation(outcome, finding->statement->id, finding->kind)))
            finding->verdict = VERDICT_PROVED;
    }
    for (int loop = 0; loop < analysis->flow->loops.count && loop < outcome->loops.count; loop++) {
        OutcomeFactList facts = outcome->loops.at[loop].facts;
        IntList variables = variables_at_head(analysis, loop);
        for (int i = 0; analysis->loops[loop].iteration && i < facts.count; i++) {
            const char *text = text_with_names(outcome->function, facts.at[i].text);
            const char *problem;
            Term lemma = lemma_read(outcome->function, variables, text, &problem);
            if (lemma)
                lemma_propose(analysis, loop, lemma);
        }
    }
    analysis->budget.effort = &EFFORT_QUICK; /* the cheap learners alone */
    analysis_search(analysis);
    analysis->budget.effort = driver->budget.effort;
    return analysis;
}

static void add_new_facts(OutcomeLoop *loop, const OutcomeLoop *learnt) {
    EACH(fact, learnt->facts) {
        bool is_new = fact->grade == GRADE_PROVED;
        EACH(known, loop->facts)
            is_new &= strcmp(fact->text, known->text) != 0;
        if (is_new)
            PUSH(loop->facts, *fact);
        if (is_new && fact->is_relational)
            loop->reason = NULL;
    }
}

static Outcome with_lesson(Outcome before, Analysis *analysis) {
    Outcome after = outcome_copy(before, arena_current());
    Outcome learnt = outcome_of_analysis(analysis);
    bool has_proof = false;
    EACH(old, after.obligations) {
        const OutcomeObligation *now = find_obligation(&learnt, old->statement, old->kind);
        if (is_decided(old) || !is_decided(now))
            continue;
        has_proof |= now->verdict == VERDICT_PROVED;
        *old = *now;
    }
    for (int i = 0; has_proof && i < after.loops.count && i < learnt.loops.count; i++)
        add_new_facts(&after.loops.at[i], &learnt.loops.at[i]);
    return after;
}

/* `is_settled` says that the outcome is the one that every run gets. */
static Outcome improved(Driver *driver, const Outcome *outcome, bool is_settled) {
    Task task = {.function = outcome->function, .options = driver->options};
    task.options.is_entry = outcome->function == driver->program.entry;
    method_hash(driver, outcome->function, task.options, task.key);
    key_extend(task.key, prompts_identity(driver, outcome->function));
    if (task_load(driver, &task))
        return task.outcome;
    Options options = task.options;
    options.explain = false;
    int interruptions = solver_interruptions(driver->solver);
    Lesson lesson = {.driver = driver, .analysis = resume(driver, outcome, options)};
    lesson_run(&lesson);
    task.outcome = with_lesson(*outcome, lesson.analysis);
    analysis_free(lesson.analysis);
    task.will_repeat = is_settled && !lesson.lacks_reply && driver_will_repeat(driver, interruptions);
    task_store(driver, &task);
    return task.outcome;
}

void learner_improve(Driver *driver, OutcomeList outcomes) {
    if (!driver->llm || driver->emit)
        return;
    bool is_settled = solver_interruptions(driver->solver) == 0;
    EACH(outcome, outcomes) {
        if (!may_improve(outcome) || solver_problem(driver->solver) || driver_is_late(driver))
            continue;
        Arena *scratch = arena_new();
        Arena *outer = arena_switch(scratch);
        *outcome = outcome_copy(improved(driver, outcome, is_settled), outer);
        arena_switch(outer);
        arena_free(scratch);
    }
}
