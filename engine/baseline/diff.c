/* holdfast diff: what became of each accepted fact in a recorded build, and which facts are new. */
#include "engine/baseline/baseline.h"
#include "engine/baseline/compare/comparison.h"

#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

/* A function with no section, which may yet turn out to have been edited and moved. */
typedef struct {
    const char *record;
    int pair;
} Stranger;

typedef struct {
    Driver *driver;
    Baseline baseline;
    bool audits;
    bool *is_expected, *is_found; /* for each section: its file has a record; a function took it */
    LIST(Stranger) strangers;
    json_object *rows[FACT_KEPT + 1], *seen;
} Diff;

/* A function that is compiled twice to the same effect is listed once. */
static json_object *add_row(Diff *diff, FactStatus status, const char *file, const char *function, int line,
                            Fact fact) {
    const char *key = arena_format("%d %d %s\n%s\n%s", status, line, file, function, fact_line(&fact));
    if (json_field(diff->seen, key))
        return NULL;
    json_set_flag(diff->seen, key, true);
    json_object *row = json_append_object(diff->rows[status]);
    json_set_text(row, "function", function);
    json_set_text(row, "file", file);
    json_set_int(row, "line", line);
    json_set_text(row, "kind", FACT_KIND_NAMES[fact.kind]);
    json_set_text(row, "expr", *fact.topic ? arena_format("%s: %s", fact.topic, fact.text) : fact.text);
    json_set_text(row, "status", FACT_STATUS_NAMES[status]);
    json_set_object(row, "values");
    return row;
}

static void add_unmatched(Diff *diff, const Section *section, const char *file, const char *function, int line) {
    FactList facts = section_facts(section);
    EACH(fact, facts)
        add_row(diff, FACT_UNMATCHED, file, function, line, *fact);
}

/* Returns the facts that still hold, as they read today. */
static FactList add_verdicts(Diff *diff, Compiled *compiled, const Pair *pair) {
    json_object *verdicts = pair_compare(compiled, pair, diff->audits);
    FactList facts = section_facts(pair->section);
    FactList kept = {0};
    for (int i = 0; i < facts.count; i++) {
        json_object *verdict = json_item(verdicts, i);
        FactStatus status = verdict_status(verdict);
        Fact today = verdict_fact(verdict, facts.at[i].kind);
        today.line = pair_line(pair, verdict);
        json_object *row = add_row(diff, status, pair->file, pair->function->name, today.line, today);
        if (row && status == FACT_BROKEN) {
            json_object_object_add(row, "values", json_object_get(json_field(verdict, "values")));
            json_object_object_add(row, "inputs", json_object_get(json_field(verdict, "inputs")));
        }
        if (status == FACT_KEPT)
            PUSH(kept, today);
    }
    json_object_put(verdicts);
    return kept;
}

static void add_gained_at(Diff *diff, const Pair *pair, FactList facts, int line, FactList kept) {
    EACH(fact, facts) {
        bool is_known = false;
        EACH(old, kept)
            is_known |= old->line == line && facts_are_equal(old, fact);
        if (!is_known)
            add_row(diff, FACT_GAINED, pair->file, pair->function->name, line, *fact);
    }
}

static void add_gained(Diff *diff, Compiled *compiled, const Pair *pair, FactList kept) {
    Section now = pair_derive(compiled, pair, pair->section);
    const Flow *flow = flow_find_loops(pair->function);
    IntList order = loops_in_source_order(flow);
    add_gained_at(diff, pair, now.facts, pair->function->line, kept);
    for (int i = 0; i < now.loops.count && i < order.count; i++)
        add_gained_at(diff, pair, now.loops.at[i].facts, loop_line(pair->function, flow->loops.at[order.at[i]].head),
                      kept);
}

static void diff_pair(Diff *diff, Compiled *compiled, const Pair *pair) {
    const Section *section = pair->section;
    if (section)
        diff->is_found[section - diff->baseline.sections.at] = true;
    if (pair->function->skipped) {
        if (section)
            add_unmatched(diff, section, pair->file, pair->function->name, pair->function->line);
        return;
    }
    FactList kept = section ? add_verdicts(diff, compiled, pair) : (FactList){0};
    if (!section || strcmp(section->shape, pair->shape) != 0)
        add_gained(diff, compiled, pair, kept);
}

static void note_expected(Diff *diff, const Unit *unit) {
    for (int i = 0; i < diff->baseline.sections.count; i++)
        diff->is_expected[i] |= section_speaks_for(&diff->baseline.sections.at[i], unit->file, unit->output);
}

/* The one section of that name which a recorded file has lost, or whose file is gone. Where today's file is not on disk
 * either, there are only records, and absence means nothing. */
static const Section *left_behind(const Diff *diff, const Pair *pair) {
    const Settings *settings = diff->driver->settings;
    const Section *found = NULL;
    int count = 0;
    for (int i = 0; i < diff->baseline.sections.count; i++) {
        const Section *section = &diff->baseline.sections.at[i];
        if (diff->is_found[i] || strcmp(section->symbol, pair->function->symbol) != 0)
            continue;
        if (diff->is_expected[i] ||
            (source_is_gone(settings, section->file) && !source_is_gone(settings, pair->file))) {
            found = section;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static void diff_paired(Diff *diff, Compiled *compiled, const char *path, Arena *lasting) {
    note_expected(diff, compiled->unit);
    EACH(pair, compiled->pairs) {
        if (pair->section) {
            diff_pair(diff, compiled, pair);
            continue;
        }
        Arena *own = arena_switch(lasting);
        PUSH(diff->strangers, ((Stranger){path, (int)(pair - compiled->pairs.at)}));
        arena_switch(own);
    }
}

static void diff_strangers(Diff *diff, Compiled *compiled, const char *path) {
    EACH(stranger, diff->strangers) {
        if (stranger->record != path || stranger->pair >= compiled->pairs.count)
            continue;
        Pair *pair = &compiled->pairs.at[stranger->pair];
        pair->section = left_behind(diff, pair);
        diff_pair(diff, compiled, pair);
    }
}

/* Functions with no section wait for a second look, when it is known which sections no other has taken. */
static const char *diff_record(Diff *diff, const char *path, bool is_second_look) {
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Compiled compiled;
    json_object *record;
    const char *error = record_open(&compiled, diff->driver, path, &record);
    if (!error && is_second_look) {
        diff_strangers(diff, &compiled, path);
    } else if (!error) {
        compiled_pair(&compiled, &diff->baseline);
        diff_paired(diff, &compiled, path, outer);
    }
    arena_switch(outer);
    error = error ? arena_format("%s", error) : solver_failure(diff->driver);
    json_object_put(record);
    arena_free(arena);
    return error;
}

static int by_place(const void *left, const void *right) {
    json_object *x = *(json_object *const *)left;
    json_object *y = *(json_object *const *)right;
    int order = strcmp(json_text(json_field(x, "file"), ""), json_text(json_field(y, "file"), ""));
    order = order ? order : json_int(json_field(x, "line"), 0) - json_int(json_field(y, "line"), 0);
    return order ? order : strcmp(json_object_to_json_string(x), json_object_to_json_string(y));
}

static void add_notice(json_object *notices, const char *notice) {
    if (notice)
        json_object_array_add(notices, json_object_new_string(notice));
}

static json_object *answer_of(Diff *diff) {
    int not_compared = 0;
    for (int i = 0; i < diff->baseline.sections.count; i++) {
        const Section *section = &diff->baseline.sections.at[i];
        if (!diff->is_found[i] && diff->is_expected[i])
            add_unmatched(diff, section, section->file, section->symbol, 0);
        not_compared += !diff->is_found[i] && !diff->is_expected[i];
    }
    json_object *answer = json_object_new_object();
    json_object *facts = json_set_array(answer, "facts");
    json_object *summary = json_object_new_object();
    for (int status = FACT_BROKEN; status <= FACT_KEPT; status++) {
        json_object_array_sort(diff->rows[status], by_place);
        for (int i = 0; i < json_count(diff->rows[status]); i++)
            json_object_array_add(facts, json_object_get(json_item(diff->rows[status], i)));
        json_set_int(summary, FACT_STATUS_NAMES[status], json_count(diff->rows[status]));
    }
    json_object_object_add(answer, "summary", summary);
    json_set_int(answer, "not_compared", not_compared);
    json_object *notices = json_set_array(answer, "notices");
    if (not_compared > 0)
        add_notice(notices, arena_format("%d of the baseline's %d functions are in files that have no record here",
                                         not_compared, diff->baseline.sections.count));
    add_notice(notices, driver_notice(diff->driver));
    return answer;
}

json_object *baseline_diff(Driver *driver, const BaselineRequest *request, const char **error) {
    Diff diff = {.driver = driver, .audits = request->audits, .seen = json_object_new_object()};
    RecordPaths paths = {0};
    *error = baseline_load(driver->settings, true, &diff.baseline);
    *error = *error ? *error : records_list(request->folder, &paths);
    diff.is_expected = NEW(bool, diff.baseline.sections.count);
    diff.is_found = NEW(bool, diff.baseline.sections.count);
    for (int status = FACT_BROKEN; status <= FACT_KEPT; status++)
        diff.rows[status] = json_object_new_array();
    for (int i = 0; i < paths.count && !*error; i++)
        *error = diff_record(&diff, paths.at[i], false);
    for (int i = 0; i < diff.strangers.count && !*error; i++) {
        if (i == 0 || diff.strangers.at[i].record != diff.strangers.at[i - 1].record)
            *error = diff_record(&diff, diff.strangers.at[i].record, true);
    }
    return *error ? NULL : answer_of(&diff);
}
