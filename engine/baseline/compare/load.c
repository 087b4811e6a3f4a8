/* Loads what a comparison needs from disk: the facts file, and the records of a build. */
#include "engine/baseline/compare/comparison.h"

#include "common/fs.h"
#include "common/record_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static const RecordEntry *counting_entry(const RecordSet *records, const char *path) {
    EACH(entry, records->entries) {
        if (strcmp(entry->path, path) == 0 && record_entry_counts(entry))
            return entry;
    }
    return NULL;
}

static bool has_text(json_object *object, const char *key, const char *text) {
    return strcmp(json_text(json_field(object, key), ""), text) == 0;
}

static void read_invariants(Pair *pair, json_object *loop) {
    json_object *invariants = json_field(loop, "invariants");
    for (int i = 0; i < json_count(invariants); i++) {
        json_object *found = json_item(invariants, i);
        Invariant invariant = {json_int(json_field(loop, "line"), 0), json_text(json_field(found, "expr"), "")};
        if (has_text(found, "grade", GRADE_NAMES[GRADE_PROVED]))
            PUSH(pair->invariants, invariant);
    }
}

/* An accepted proof held for any arguments, so a run breaks it whether or not a caller is known to cause that run. */
static void read_obligation(Pair *pair, json_object *json) {
    int kind = obligation_kind(json_text(json_field(json, "kind"), ""));
    json_object *inputs = json_field(json, "fails_from") ? json_field(json, "fails_from") : json_field(json, "inputs");
    Verdict verdict = has_text(json, "verdict", VERDICT_NAMES[VERDICT_PROVED]) ? VERDICT_PROVED : VERDICT_UNKNOWN;
    if (kind != NONE)
        PUSH(pair->obligations, ((Decided){json_int(json_field(json, "line"), 0), (CheckKind)kind,
                                           inputs ? VERDICT_REFUTED : verdict, bindings_of_json(inputs)}));
}

/* A record's results list the same functions as the pairs do. */
static void read_results(Compiled *compiled, json_object *functions) {
    for (int number = 0; number < compiled->pairs.count; number++) {
        json_object *loops = json_field(json_item(functions, number), "loops");
        json_object *obligations = json_field(json_item(functions, number), "obligations");
        for (int i = 0; i < json_count(loops); i++)
            read_invariants(&compiled->pairs.at[number], json_item(loops, i));
        for (int i = 0; i < json_count(obligations); i++)
            read_obligation(&compiled->pairs.at[number], json_item(obligations, i));
    }
}

const char *record_open(Compiled *compiled, Driver *driver, const char *path, json_object **record) {
    static Unit no_unit = {.file = "", .output = ""};
    *compiled = (Compiled){.driver = driver, .unit = &no_unit};
    *record = NULL;
    const RecordEntry *entry = counting_entry(&driver->records, path);
    if (!entry)
        return NULL;
    const char *error = record_entry_read(&driver->records, entry, record);
    if (error)
        return error;
    error = compiled_open(compiled, driver, json_field(*record, "unit"), true);
    read_results(compiled, json_field(json_field(*record, "results"), "functions"));
    return error ? arena_format("%s is not a usable record: %s", path, error) : NULL;
}

const char *solver_failure(const Driver *driver) {
    const char *problem = solver_problem(driver->solver);
    return problem ? arena_format("%s; facts cannot be compared without it", problem) : NULL;
}

const char *baseline_load(const Settings *settings, bool checks_all, Baseline *baseline) {
    char *own_path = settings_baseline_path(settings);
    const char *path = arena_format("%s", own_path);
    free(own_path);
    *baseline = (Baseline){.path = path};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return arena_format("there is no baseline at %s; holdfast accept writes one", path);
    const char *error = baseline_read(path, baseline);
    for (int i = 0; checks_all && !error && i < baseline->sections.count; i++)
        error = baseline_check_section(baseline, &baseline->sections.at[i]);
    return error;
}

bool source_is_gone(const Settings *settings, const char *file) {
    return file_is_gone(settings_root(settings), file);
}

bool file_is_gone(const char *root, const char *file) {
    char *path = fs_join(root, file);
    bool is_gone = access(path, F_OK) != 0 && errno == ENOENT;
    free(path);
    return is_gone;
}
