/* Opens and closes the solver, the language model's client and the caches, and tells what went wrong with them. */
#include "engine/driver/driver.h"

#include <stdlib.h>

void driver_open(Driver *driver) {
    const Settings *settings = driver->settings;
    driver->solver = solver_new(settings_text(settings, "solver"));
    solver_set_deadline(driver->solver, driver->budget.deadline);
    driver->llm = llm_client_new(settings);
    if (driver->llm && driver->budget.deadline > 0)
        llm_limit_time(driver->llm, driver->budget.deadline - solver_clock());
    driver->cache = cache_open(settings_text(settings, "cache-dir"), settings_number(settings, "cache-size"));
    driver->remote = remote_open(settings, driver->cache);
}

void driver_close(Driver *driver) {
    llm_client_free(driver->llm);
    solver_free(driver->solver);
    remote_close(driver->remote);
    cache_close(driver->cache);
}

bool driver_is_late(const Driver *driver) {
    return deadline_has_passed(driver->budget.deadline);
}

bool driver_lacks_solver(const Driver *driver) {
    return driver->has_lost_solver || solver_problem(driver->solver);
}

const char *driver_notice(Driver *driver) {
    cache_flush(driver->cache);
    if (solver_problem(driver->solver))
        return arena_format("%s; nothing new is proved", solver_problem(driver->solver));
    if (driver->notice)
        return driver->notice;
    if (llm_problem(driver->llm))
        return llm_problem(driver->llm);
    if (driver_is_late(driver))
        return "the time ran out; these are the results so far";
    if (solver_interruptions(driver->solver) > 0)
        return "the solver (cvc5) hung on a question and timed out; some facts may be missing";
    return cache_problem(driver->cache);
}

bool driver_will_repeat(const Driver *driver, int interruptions_before) {
    return solver_interruptions(driver->solver) == interruptions_before && !solver_problem(driver->solver) &&
           !driver_is_late(driver);
}

void driver_show_progress(const Driver *driver, int done, int total, const char *activity) {
    if (driver->shows_progress)
        fprintf(stderr, "progress %d %d %s\n", done, total, activity ? activity : "analysing functions");
}

const char *relative_file(const Driver *driver, const Function *function) {
    char *path = settings_relative_path(driver->settings, function->file);
    const char *copy = arena_format("%s", path);
    free(path);
    return copy;
}
