/* A unit of IR, as a front end sends it or a record holds it. */
#include "engine/baseline/compare/comparison.h"
#include "engine/memory/memory.h"
#include "tests/fuzz/fuzz.h"

static void analyse(Driver *driver, Unit *unit) {
    driver->program = (Program){.inline_size = 30};
    PUSH(driver->program.units, unit);
    OutcomeList outcomes = {0};
    EACH(function, unit->functions) {
        link_function(&driver->program, function);
        link_skip_if_too_large(function);
        if (function->skipped)
            continue;
        uint8_t key[CACHE_KEY_SIZE];
        method_hash(driver, function, (Options){0}, key);
        Analysis *analysis = analysis_begin(function, (Options){0}, driver->budget, driver->solver);
        PUSH(outcomes, outcome_copy(outcome_of_analysis(analysis), arena_current()));
        analysis_free(analysis);
    }
    json_object_put(plan_of_outcomes(driver, outcomes, (WarningList){0}));
    json_object_put(results_of_outcomes(driver, outcomes));
}

static void open_for_baseline(Driver *driver, json_object *json) {
    Compiled compiled;
    if (compiled_open(&compiled, driver, json, true))
        return;
    EACH(pair, compiled.pairs) {
        if (!pair->function->skipped)
            procedure_close(procedure_open(pair->function, driver->solver));
    }
}

void fuzz_one(const char *bytes, size_t size) {
    const char *error;
    json_object *json = json_parse_object(bytes, size, &error);
    ir_migrate(json);
    Unit *unit = json ? ir_read_unit(json, &error) : NULL;
    if (unit) {
        Driver *driver = fuzz_driver();
        analyse(driver, memory_promote_unit(unit, (Environment){0}));
        open_for_baseline(driver, json);
    }
    json_object_put(json);
}
