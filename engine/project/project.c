/* The steps of deciding a project, in order. */
#include "engine/project/private.h"

/* A whole program has no users whom a condition could bind. */
static Trust end_of_trust(const Project *project) {
    return project->entry ? TRUST_ALL : TRUST_COUNT;
}

static void find_contracts(Project *project) {
    decisions_mark_work(project);
    contracts_guess(project);
    contracts_settle(project, TRUST_NOTHING);
    if (!project->entry) {
        contracts_screen(project);
        contracts_settle(project, TRUST_ALL);
    }
}

static void settle(Project *project) {
    find_contracts(project);
    for (Trust trust = 0; trust < end_of_trust(project); trust++)
        decisions_try(project, trust, &EFFORT_CONTRACTS);
    for (Trust trust = 0; trust < end_of_trust(project); trust++)
        contexts_decide(project, trust, &EFFORT_CONTRACTS);
    decisions_take_presumptions(project);
}

/* At deep effort, tries again what is still open. */
static void deepen(Project *project) {
    const Effort *effort = project->driver->budget.effort;
    for (Trust trust = 0; effort->pursues_obligations && trust < end_of_trust(project); trust++) {
        if (!project->entry)
            decisions_try(project, trust, effort);
        contexts_decide(project, trust, effort);
    }
    decisions_take_presumptions(project);
}

void project_decide(Driver *driver, const Library *library, OutcomeList outcomes) {
    Project *project = project_open(driver, library, outcomes);
    fields_survey(project);
    bodies_open(project);
    decisions_begin(project);
    settle(project);
    decisions_take_declared(project);
    failures_search(project);
    deepen(project);
    decisions_finish(project);
    if (driver->wants_test_cases)
        test_cases_complete(project);
    contracts_describe(project);
}

/* A recursion is not inlined, and the analysis of the whole program knows nothing of its result. */
static bool has_assert_behind_call(OutcomeList analysed) {
    bool has_open_assert = false;
    EACH(outcome, analysed) {
        EACH(obligation, outcome->obligations) {
            bool is_decided = obligation->verdict == VERDICT_PROVED ||
                              (obligation->verdict == VERDICT_REFUTED && !outcome->function->is_inner_root);
            has_open_assert |= obligation->kind == CHECK_ASSERT && !is_decided;
        }
    }
    return has_open_assert && analysed.count > 1;
}

OutcomeList project_decide_accesses(Driver *driver, const Library *library, UnitList addressed, OutcomeList analysed) {
    Program whole = driver->program;
    driver->program = (Program){0};
    OutcomeList outcomes = {0};
    EACH(unit, addressed) {
        PUSH(driver->program.units, memory_promote_unit(*unit, (Environment){0}));
        EACH(function, driver->program.units.at[driver->program.units.count - 1]->functions)
            PUSH(outcomes, ((Outcome){.function = function, .is_decided = true}));
    }
    Project *project = project_open(driver, library, outcomes);
    project_close_around(project, whole.units, whole.entry);
    project->decides_asserts = project->entry && project->entry->is_main && !link_may_redirect_calls(&whole) &&
                               has_assert_behind_call(analysed);
    fields_survey(project);
    bodies_open(project);
    settle(project);
    failures_search(project);
    deepen(project);
    decisions_finish(project);
    driver->program = whole;
    return outcomes;
}

static void narrow_to(Project *project, NodeList nodes) {
    EACH(node, project->nodes)
        node->is_left_out = true;
    FunctionList functions = {0};
    EACH(node, nodes)
        PUSH(functions, (*node)->function);
    OutcomeList outcomes = driver_outcomes(project->driver, functions);
    for (int i = 0; i < nodes.count; i++) {
        nodes.at[i]->is_left_out = false;
        nodes.at[i]->outcome = &outcomes.at[i];
    }
    decisions_begin(project);
}

void project_seek_contracts(Project *project, NodeList nodes) {
    narrow_to(project, nodes);
    find_contracts(project);
}

void project_seek_failures(Project *project, NodeList nodes) {
    narrow_to(project, nodes);
    settle(project);
    decisions_take_declared(project);
    failures_search(project);
    if (project->driver->wants_test_cases)
        test_cases_complete(project);
}

void project_review(Driver *driver, OutcomeList outcomes) {
    Project *project = project_open(driver, NULL, outcomes);
    fields_survey(project);
    decisions_begin(project);
    decisions_take_declared(project);
    decisions_finish(project);
}
