/* Starts a lesson from a function's outcome, and adds what it proves to a copy of that outcome. The copy has a key of
 * its own, which covers the model and its prompts, and is never kept when a reply was missing. */
#include "engine/model/learner/learner.h"

#include "engine/model/learner/lesson.h"
#include "engine/model/suggestion.h"

#include <string.h>

static Verdict verdict_of(json_object *obligation) {
    return (Verdict)json_int(json_field(obligation, "verdict"), VERDICT_UNKNOWN);
}

static json_object *find_obligation(json_object *outcome, int statement, int kind) {
    json_object *obligations = json_field(outcome, "obligations");
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *obligation = json_item(obligations, i);
        if (json_int(json_field(obligation, "statement"), NONE) == statement &&
            json_int(json_field(obligation, "kind"), NONE) == kind)
            return obligation;
    }
    return NULL;
}

static bool may_improve(const Outcome *outcome) {
    json_object *obligations = json_field(outcome->json, "obligations");
    bool is_open = false;
    for (int i = 0; i < json_count(obligations); i++)
        is_open |= verdict_of(json_item(obligations, i)) == VERDICT_UNKNOWN;
    return is_open && json_count(json_field(outcome->json, "loops")) > 0 && model_source(outcome->function);
}

/* The long search is not repeated: the facts that it found are proposed again, and what it decided is not pursued. */
static Analysis *resume(const Driver *driver, const Outcome *outcome, Options options) {
    Analysis *analysis = analysis_begin(outcome->function, options, driver->budget, driver->solver);
    EACH(finding, analysis->findings) {
        if (verdict_of(find_obligation(outcome->json, finding->statement->id, (int)finding->kind)) != VERDICT_UNKNOWN)
            finding->verdict = VERDICT_PROVED;
    }
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        json_object *facts = json_field(json_item(json_field(outcome->json, "loops"), loop), "facts");
        Glossary glossary = glossary_at_head(analysis, loop);
        for (int i = 0; analysis->loops[loop].iteration && i < json_count(facts); i++) {
            const char *text =
                text_with_names(outcome->function, json_text(json_field(json_item(facts, i), "text"), ""));
            Refusal unused;
            const Formula *formula = formula_of_text(&glossary, text, &unused);
            Valuation symbols = {.function = outcome->function, .never_wraps = true};
            if (formula)
                lemma_propose(analysis, loop, formula_truth(formula, &symbols));
        }
    }
    analysis->budget.effort = &EFFORT_QUICK; /* the cheap learners alone */
    analysis_search(analysis);
    analysis->budget.effort = driver->budget.effort;
    return analysis;
}

static void add_new_facts(json_object *loop, json_object *learnt) {
    json_object *facts = json_field(loop, "facts");
    for (int i = 0; i < json_count(json_field(learnt, "facts")); i++) {
        json_object *fact = json_item(json_field(learnt, "facts"), i);
        bool is_new = strcmp(json_text(json_field(fact, "grade"), ""), "proved") == 0;
        for (int j = 0; j < json_count(facts); j++)
            is_new &= !json_object_equal(json_field(fact, "text"), json_field(json_item(facts, j), "text"));
        if (is_new)
            json_object_array_add(facts, json_object_get(fact));
        if (is_new && json_flag(fact, "relational"))
            json_object_object_del(loop, "reason");
    }
}

static json_object *with_lesson(json_object *before, Analysis *analysis) {
    json_object *after = NULL;
    json_object_deep_copy(before, &after, NULL);
    json_object *learnt = outcome_of_analysis(analysis);
    json_object *obligations = json_field(after, "obligations");
    bool has_proof = false;
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *old = json_item(obligations, i);
        json_object *now = find_obligation(learnt, json_int(json_field(old, "statement"), NONE),
                                           json_int(json_field(old, "kind"), NONE));
        if (verdict_of(old) != VERDICT_UNKNOWN || verdict_of(now) == VERDICT_UNKNOWN)
            continue;
        has_proof |= verdict_of(now) == VERDICT_PROVED;
        json_object_array_put_idx(obligations, (size_t)i, json_object_get(now));
    }
    for (int i = 0; has_proof && i < json_count(json_field(after, "loops")); i++)
        add_new_facts(json_item(json_field(after, "loops"), i), json_item(json_field(learnt, "loops"), i));
    json_object_put(learnt);
    return after;
}

/* `is_settled` says that the outcome is the one that every run gets. */
static json_object *improved(Driver *driver, const Outcome *outcome, bool is_settled) {
    Task task = {.function = outcome->function, .options = driver->options};
    task.options.is_entry = outcome->function == driver->program.entry;
    method_hash(driver, outcome->function, task.options, task.key);
    key_extend(task.key, prompts_identity(driver, outcome->function));
    task.json = cached_outcome(driver, outcome->function, task.key);
    if (task.json)
        return task.json;
    Options options = task.options;
    options.explain = false;
    int interruptions = solver_interruptions(driver->solver);
    Lesson lesson = {.driver = driver, .analysis = resume(driver, outcome, options)};
    lesson_run(&lesson);
    task.json = with_lesson(outcome->json, lesson.analysis);
    analysis_free(lesson.analysis);
    task.will_repeat = is_settled && !lesson.lacks_reply && driver_will_repeat(driver, interruptions);
    task_store(driver, &task);
    return task.json;
}

void learner_improve(Driver *driver, OutcomeList outcomes) {
    if (!driver->model || driver->emit)
        return;
    bool is_settled = solver_interruptions(driver->solver) == 0;
    EACH(outcome, outcomes) {
        if (!may_improve(outcome) || solver_problem(driver->solver) || driver_is_late(driver))
            continue;
        Arena *scratch = arena_new();
        Arena *outer = arena_switch(scratch);
        outcome->json = improved(driver, outcome, is_settled);
        arena_switch(outer);
        arena_free(scratch);
    }
}
