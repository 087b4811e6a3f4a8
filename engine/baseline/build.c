/* The baseline in a build: a warning for each broken fact, and a check for each that is no longer proved. */
#include "engine/baseline/baseline.h"
#include "engine/baseline/checks.h"

#include <string.h>

enum { MOST_WARNINGS = 5 };

static const char *values_text(json_object *values) {
    const char *text = "";
    json_object_iter value;
    if (!json_object_is_type(values, json_type_object))
        return text;
    json_object_object_foreachC(values, value) {
        text = arena_format("%s%s%s = %s", text, *text ? ", " : "", value.key, json_object_get_string(value.val));
    }
    return *text ? arena_format(" (%s)", text) : text;
}

/* The two bodies have the same blocks, but not the same statements. */
static void set_position(json_object *warning, const Function *ordinary, int block, int line) {
    json_set_int(warning, "block", block);
    json_set_int(warning, "line", line);
    EACH(candidate, ordinary->blocks) {
        EACH(statement, candidate->code) {
            Site site = statement->site;
            if (site.function == ordinary && site.line == line &&
                (site.block == block || !json_field(warning, "statement"))) {
                json_set_int(warning, "statement", site.statement);
                json_set_int(warning, "block", site.block);
            }
        }
    }
}

static void add_warnings(const Pair *pair, const Function *ordinary, json_object *verdicts, json_object *warnings) {
    FactList facts = section_facts(pair->section);
    int count = 0;
    for (int i = 0; i < facts.count && count < MOST_WARNINGS; i++) {
        json_object *verdict = json_item(verdicts, i);
        if (verdict_status(verdict) != FACT_BROKEN)
            continue;
        count++;
        Fact today = verdict_fact(verdict, facts.at[i].kind);
        json_object *warning = json_append_object(warnings);
        json_set_int(warning, "function", pair->number);
        set_position(warning, ordinary, json_int(json_field(verdict, "block"), 0), pair_line(pair, verdict));
        json_set_text(warning, "text",
                      arena_format("%s breaks an accepted fact: %s%s [holdfast:broken]", pair->function->name,
                                   fact_line(&today), values_text(json_field(verdict, "values"))));
    }
}

static const char *apply_to_pair(Compiled *compiled, const Baseline *baseline, const Pair *pair, const Outcome *outcome,
                                 json_object *warnings) {
    const char *error = baseline_check_section(baseline, pair->section);
    if (error)
        return error;
    json_object *verdicts = pair_compare(compiled, pair, false);
    pair_add_refutations(compiled, pair, verdicts);
    /* A solver that fails proves nothing, which is no reason to doubt the facts. */
    if (!solver_problem(compiled->driver->solver)) {
        add_warnings(pair, outcome->function, verdicts, warnings);
        baseline_add_checks(compiled->driver, outcome, section_facts(pair->section), verdicts);
    }
    json_object_put(verdicts);
    return NULL;
}

json_object *baseline_apply(Driver *driver, OutcomeList outcomes) {
    if (!settings_has_baseline(driver->settings))
        return NULL;
    const Unit *unit = driver->program.units.at[0];
    Baseline baseline;
    Compiled compiled = {0};
    const char *error = baseline_load(driver->settings, false, &baseline);
    error = error ? error : compiled_open(&compiled, driver, unit->json, false);
    if (!error)
        compiled_pair(&compiled, &baseline);
    compiled.results = results_of_outcomes(driver, outcomes);
    json_object *warnings = json_object_new_array();
    EACH(pair, compiled.pairs) {
        EACH(outcome, outcomes) {
            if (outcome->function != &unit->functions.at[pair->number] || !outcome->json || !pair->section ||
                pair->function->skipped)
                continue;
            const char *own_error = apply_to_pair(&compiled, &baseline, pair, outcome, warnings);
            error = error ? error : own_error;
        }
    }
    json_object_put(compiled.results);
    if (error && !driver->notice)
        driver->notice = error;
    return warnings;
}
