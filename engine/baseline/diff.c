/* holdfast diff: what became of each accepted fact in a recorded build, and which facts are new. */
#include "engine/baseline/baseline.h"
#include "engine/baseline/coverage.h"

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
    Arena *lasting; /* outlives the arena of each record */
    bool audits;
    Coverage *coverage; /* of each section */
    LIST(Stranger) strangers;
    json_object *rows[FACT_KEPT + 1], *seen;
} Diff;

/* A function that is compiled twice to the same effect is listed once. */
static json_object *add_row(Diff *diff, FactStatus status, const char *file, const char *function, int line,
                            FactLine fact) {
    const char *key = arena_format("%d %d %s\n%s\n%s", status, line, file, function, fact_line_text(&fact));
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
    FactLineList facts = section_facts(section);
    EACH(fact, facts)
        add_row(diff, FACT_UNMATCHED, file, function, line, *fact);
}

/* Returns the facts that still hold, as they read today. */
static FactLineList add_judgements(Diff *diff, Compiled *compiled, const Pair *pair) {
    JudgementList judgements = pair_compare(compiled, pair, diff->audits);
    pair_add_refutations(pair, judgements);
    FactLineList kept = {0};
    EACH(judgement, judgements) {
        FactLine today = judgement->fact;
        today.line = pair_line(pair, judgement);
        json_object *row = add_row(diff, judgement->status, pair->file, pair->function->name, today.line, today);
        if (row && judgement->status == FACT_BROKEN) {
            json_object_object_add(row, "values", bindings_json(judgement->values));
            json_object_object_add(row, "inputs", bindings_json(judgement->inputs));
        }
        if (judgement->status == FACT_KEPT)
            PUSH(kept, today);
    }
    return kept;
}

static void add_gained_at(Diff *diff, const Pair *pair, FactLineList facts, int line, FactLineList kept) {
    EACH(fact, facts) {
        bool is_known = false;
        EACH(old, kept)
            is_known |= old->line == line && facts_are_equal(old, fact);
        if (!is_known)
            add_row(diff, FACT_GAINED, pair->file, pair->function->name, line, *fact);
    }
}

static void add_gained(Diff *diff, Compiled *compiled, const Pair *pair, FactLineList kept) {
    Section now = pair_derive(compiled, pair, pair->section);
    const Flow *flow = flow_find_loops(pair->function);
    IntList order = loops_in_source_order(flow);
    add_gained_at(diff, pair, now.facts, pair->function->line, kept);
    for (int i = 0; i < now.loops.count && i < order.count; i++)
        add_gained_at(diff, pair, now.loops.at[i].facts, loop_line(pair->function, flow->loops.at[order.at[i]].head),
                      kept);
}

static void note_found(Diff *diff, const Pair *pair) {
    Coverage *coverage = &diff->coverage[pair->section - diff->baseline.sections.at];
    const char *skipped = pair->function->skipped;
    coverage->is_found = true;
    if (skipped)
        coverage->skipped = arena_copy(diff->lasting, skipped, strlen(skipped) + 1);
    else
        coverage->is_compared = true;
}

static void diff_pair(Diff *diff, Compiled *compiled, const Pair *pair) {
    const Section *section = pair->section;
    if (section)
        note_found(diff, pair);
    if (pair->function->skipped) {
        if (section)
            add_unmatched(diff, section, pair->file, pair->function->name, pair->function->line);
        return;
    }
    FactLineList kept = section ? add_judgements(diff, compiled, pair) : (FactLineList){0};
    if (!section || strcmp(section->shape, pair->shape) != 0)
        add_gained(diff, compiled, pair, kept);
}

static void note_expected(Diff *diff, const RecordEntry *entry) {
    if (!record_entry_counts(entry) || !record_entry_is_whole(&diff->driver->records, entry))
        return;
    for (int i = 0; i < diff->baseline.sections.count; i++)
        diff->coverage[i].is_expected |= section_speaks_for(&diff->baseline.sections.at[i], entry->file, entry->output);
}

/* A function that was both edited and moved is known only by its name. This finds the one section of that name that a
 * recorded file has lost, or whose file is gone. A missing file counts only if the function's new file is on disk,
 * since `diff` may be run on records alone. */
static const Section *left_behind(const Diff *diff, const Pair *pair) {
    const char *root = diff->driver->records.root;
    const Section *found = NULL;
    int count = 0;
    for (int i = 0; i < diff->baseline.sections.count; i++) {
        const Section *section = &diff->baseline.sections.at[i];
        if (diff->coverage[i].is_found || strcmp(section->symbol, pair->function->symbol) != 0)
            continue;
        if (diff->coverage[i].is_expected || (file_is_gone(root, section->file) && !file_is_gone(root, pair->file))) {
            found = section;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static void diff_paired(Diff *diff, Compiled *compiled, const char *path) {
    EACH(pair, compiled->pairs) {
        if (pair->section) {
            diff_pair(diff, compiled, pair);
            continue;
        }
        Arena *own = arena_switch(diff->lasting);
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
    diff->lasting = arena_switch(arena);
    Compiled compiled;
    json_object *record;
    const char *error = record_open(&compiled, diff->driver, path, &record);
    if (!error && is_second_look) {
        diff_strangers(diff, &compiled, path);
    } else if (!error) {
        compiled_pair(&compiled, &diff->baseline);
        diff_paired(diff, &compiled, path);
    }
    arena_switch(diff->lasting);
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

static json_object *answer_of(Diff *diff) {
    for (int i = 0; i < diff->baseline.sections.count; i++) {
        const Section *section = &diff->baseline.sections.at[i];
        if (!diff->coverage[i].is_found && diff->coverage[i].is_expected)
            add_unmatched(diff, section, section->file, section->symbol, 0);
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
    coverage_add_to_answer(diff->driver, &diff->baseline, diff->coverage, answer);
    return answer;
}

json_object *baseline_diff(Driver *driver, const BaselineRequest *request, const char **error) {
    Diff diff = {.driver = driver, .audits = request->audits, .seen = json_object_new_object()};
    *error = baseline_load(driver->settings, true, &diff.baseline);
    diff.coverage = NEW(Coverage, diff.baseline.sections.count);
    for (int status = FACT_BROKEN; status <= FACT_KEPT; status++)
        diff.rows[status] = json_object_new_array();
    for (int i = 0; i < driver->records.entries.count && !*error; i++) {
        note_expected(&diff, &driver->records.entries.at[i]);
        *error = diff_record(&diff, driver->records.entries.at[i].path, false);
    }
    for (int i = 0; i < diff.strangers.count && !*error; i++) {
        if (i == 0 || diff.strangers.at[i].record != diff.strangers.at[i - 1].record)
            *error = diff_record(&diff, diff.strangers.at[i].record, true);
    }
    return *error ? NULL : answer_of(&diff);
}
