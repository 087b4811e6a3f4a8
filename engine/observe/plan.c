/* Observed facts in a build. Each becomes a check. While tracing, a check's failure is noted and not logged, and a
 * probe is a check that always fails. */
#include "engine/observe/observe.h"

#include "common/fs.h"
#include "engine/observe/subject.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Driver *driver;
    json_object *checks;
    bool is_tracing;
    TraceLayout layout;
    Arena *lasting;
} Planner;

static json_object *add_check(const Planner *planner, const Watch *watch, const OutcomeFact *check) {
    int head = watch->loop == NONE ? NONE : watch->points.at[0].to;
    return plan_add_check(planner->driver, watch->subject->function, head, check, planner->checks);
}

static void add_probe(Planner *planner, const Watch *watch, const OutcomeFact *check, ProbeHeader probe) {
    Arena *own = arena_switch(planner->lasting);
    size_t offset = layout_add(&planner->layout, probe);
    arena_switch(own);
    if (offset > 0)
        json_set_int(add_check(planner, watch, check), "probe", (int)offset);
    else
        planner->driver->notice = "the trace of this file is full, so some of its functions are not traced";
}

static void add_fact(Planner *planner, const Watch *watch, const FactLine *fact) {
    Term formula = watch_read(watch, fact->text);
    OutcomeFact check = formula ? watch_check(watch, formula) : (OutcomeFact){0};
    if (!check.condition || formula->kind == TERM_TRUE)
        return;
    if (planner->is_tracing) {
        add_probe(planner, watch, &check, probe_of_fact(watch, fact));
        return;
    }
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols)
        PUSH(check.values, watch_value(watch, *symbol));
    /* The text is a person's, so it must not be taken for a template. */
    json_set_text(add_check(planner, watch, &check), "text", fact_line_text(fact));
}

static void add_values(Planner *planner, const Watch *watch) {
    OutcomeFact check = watch_check(watch, term_truth(false));
    EACH(value, watch->values) {
        PrintedValue noted = watch_value(watch, *value);
        noted.type = noted.type.is_pointer ? noted.type : (Type){64, .is_signed = true};
        PUSH(check.values, noted);
    }
    if (watch->values.count > 0)
        add_probe(planner, watch, &check, probe_of_values(watch));
}

static void add_function(Planner *planner, const Function *function, const Section *section, bool gets_probes) {
    Arena *arena = arena_new();
    planner->lasting = arena_switch(arena);
    Subject *subject = subject_open(planner->driver, function, section);
    if (gets_probes) {
        Beliefs beliefs = beliefs_of(subject);
        subject_choose_values(subject, &beliefs);
    }
    EACH(watch, subject->watches) {
        EACH(fact, watch->written)
            add_fact(planner, watch, fact);
        add_values(planner, watch);
    }
    subject_close(subject);
    arena_switch(planner->lasting);
    arena_free(arena);
}

/* Probes with no file to write to are left out by the front end. */
static void create_trace(const Planner *planner, json_object *plan) {
    char *folder = fs_resolve(settings_text(planner->driver->settings, "trace"));
    const char *path = layout_create(&planner->layout, folder);
    if (path) {
        json_object *trace = json_set_object(plan, "trace");
        json_set_text(trace, "path", path);
        json_set_int(trace, "size", (int)layout_file_size(&planner->layout));
    } else {
        planner->driver->notice = arena_format("cannot make a trace in %s: %s", folder, strerror(errno));
    }
    free(folder);
}

void observe_add_to_plan(Driver *driver, const Unit *unit, json_object *plan) {
    Planner planner = {driver, json_field(plan, "checks"), .is_tracing = settings_text(driver->settings, "trace")};
    Baseline baseline = observed_facts_load(driver);
    for (int f = 0; f < unit->functions.count && (planner.is_tracing || baseline.observed.count > 0); f++) {
        Function *function = &unit->functions.at[f];
        const Section *section = observed_facts_of(driver, &baseline, function);
        bool gets_probes = planner.is_tracing && file_is_traced(relative_file(driver, function));
        if ((section || gets_probes) && function_is_observable(driver, unit, function))
            add_function(&planner, function, section, gets_probes);
    }
    if (planner.layout.probes.count > 0)
        create_trace(&planner, plan);
}
