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
    decisions_finish(project);
    if (driver->wants_test_cases)
        test_cases_complete(project);
    contracts_describe(project);
}

void project_review(Driver *driver, OutcomeList outcomes) {
    Project *project = project_open(driver, NULL, outcomes);
    fields_survey(project);
    decisions_begin(project);
    decisions_take_declared(project);
    decisions_finish(project);
}
