/* The steps of deciding a project, in order. */
#include "engine/project/private.h"

void project_decide(Driver *driver, const Library *library, OutcomeList outcomes) {
    Project *project = project_open(driver, library, outcomes);
    fields_survey(project);
    bodies_open(project);
    decisions_begin(project);
    decisions_settle(project);
    decisions_take_declared(project);
    failures_search(project);
    decisions_deepen(project);
    decisions_finish(project);
    if (driver->wants_test_cases)
        test_cases_complete(project);
    contracts_describe(project);
}

OutcomeList project_decide_accesses(Driver *driver, const Library *library, UnitList addressed) {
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
    fields_survey(project);
    bodies_open(project);
    decisions_settle(project);
    failures_search(project);
    decisions_deepen(project);
    decisions_finish(project);
    driver->program = whole;
    return outcomes;
}

void project_review(Driver *driver, OutcomeList outcomes) {
    Project *project = project_open(driver, NULL, outcomes);
    fields_survey(project);
    decisions_begin(project);
    decisions_take_declared(project);
    decisions_finish(project);
}
