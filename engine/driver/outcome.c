/* Gets a function's outcome from the cache, or analyses it and stores what will repeat. */
#include "engine/driver/driver.h"

#include <stdlib.h>
#include <string.h>

/* Beyond this, a function's states would not fit in the engine's share of memory. */
#define MAX_BLOCKS_TIMES_VARIABLES 40000000L

static bool has_work(const Driver *driver, const Function *function) {
    for (int b = 0; b < function->blocks.count; b++) {
        const Block *block = &function->blocks.at[b];
        EACH(statement, block->code) {
            if (statement->op == OP_CHECK && !statement->silent)
                return true;
        }
    }
    return driver->options.overflow || driver->options.contracts || link_summary(&driver->program, function).has_loop;
}

static json_object *cached_outcome(Driver *driver, const Function *function, const uint8_t *key) {
    size_t size;
    char *text = cache_get(driver->cache, key, &size);
    if (!text)
        return NULL;
    json_object *json = json_tokener_parse(text);
    free(text);
    if (outcome_is_valid(function, json))
        return json;
    json_object_put(json);
    cache_reject(driver->cache, key);
    return NULL;
}

static json_object *analyse(Driver *driver, const Function *function, Options options) {
    Analysis *analysis = analysis_run(function, options, driver->solver, driver->deadline);
    json_object *json = outcome_of_analysis(analysis);
    if (driver->emit) {
        solver_set_deadline(driver->solver, 0); /* what was proved in time is certified in full */
        emit_evidence(driver, analysis);
        solver_set_deadline(driver->solver, driver->deadline);
    }
    analysis_free(analysis);
    return json;
}

static bool is_late(const Driver *driver) {
    return driver->deadline > 0 && solver_clock() >= driver->deadline;
}

Outcome driver_outcome(Driver *driver, Function *function) {
    link_function(&driver->program, function);
    if ((long)function->blocks.count * function->variables.count > MAX_BLOCKS_TIMES_VARIABLES)
        link_skip(function, "it is too large");
    if (function->skipped || function->helper || !has_work(driver, function))
        return (Outcome){function, NULL};
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Options options = driver->options;
    options.is_entry = function == driver->program.entry;
    uint8_t key[CACHE_KEY_SIZE];
    method_hash(driver, function, options, key);
    json_object *json = driver->emit ? NULL : cached_outcome(driver, function, key);
    if (!json) {
        int interruptions = solver_interruptions(driver->solver);
        json = analyse(driver, function, options);
        const char *text = json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN);
        if (interruptions == solver_interruptions(driver->solver) && !solver_problem(driver->solver) &&
            !is_late(driver))
            cache_put(driver->cache, key, text, strlen(text));
    }
    arena_switch(outer);
    arena_free(arena);
    return (Outcome){function, json};
}

const char *driver_notice(Driver *driver) {
    cache_flush(driver->cache);
    if (solver_problem(driver->solver))
        return arena_format("%s; nothing new is proved", solver_problem(driver->solver));
    if (driver->notice)
        return driver->notice;
    if (is_late(driver))
        return "the time ran out; these are the results so far";
    if (solver_interruptions(driver->solver) > 0)
        return "the solver (cvc5) hung on a question and timed out; some facts may be missing";
    return cache_problem(driver->cache);
}
