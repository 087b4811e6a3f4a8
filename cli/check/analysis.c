/* Runs the engine for `check`, and completes its results with totals and with what it never saw. */
#include "cli/check/check.h"
#include "cli/engine_call.h"
#include "cli/prove/prove.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_object *ask_engine(const Words *command) {
    json_object *results = engine_call(command);
    const char *defect = results ? results_defect(results) : NULL;
    if (!defect)
        return results;
    complain("the engine's answer is unusable: %s", defect);
    json_object_put(results);
    return NULL;
}

/* The name in the results of a path that starts in `folder`. */
static const char *name_of(const Subject *subject, const char *folder, const char *path) {
    const char *whole = record_path_from(folder, path);
    const char *below = fs_below(subject->root, whole);
    return below ? below : whole;
}

static void rename_file(const Subject *subject, json_object *holder) {
    json_set_text(holder, "file", name_of(subject, subject->engine_root, results_text(holder, "file")));
}

/* The engine names files from the project of its first unit, which may be a nested one, or just that file's folder. */
static void rename_files(json_object *results, const Subject *subject) {
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++) {
        rename_file(subject, json_item(functions, i));
        json_object *obligations = json_field(json_item(functions, i), "obligations");
        for (int j = 0; j < json_count(obligations); j++) {
            json_object *trace = json_field(json_item(obligations, j), "trace");
            for (int k = 0; k < json_count(trace); k++)
                rename_file(subject, json_item(trace, k));
        }
    }
}

static void add_summary(json_object *results, const Subject *subject) {
    json_object *summary = summary_new();
    json_object *functions = json_field(results, "functions");
    json_object *accesses = accesses_new();
    for (int i = 0; i < json_count(functions); i++) {
        summary_add(summary, json_item(functions, i));
        accesses_add(accesses, json_item(functions, i));
    }
    json_object_object_add(summary, "accesses", accesses);
    json_object_object_add(summary, "open_by_cause", causes_gather(functions));
    json_object *failed = json_set_array(summary, "failed_files");
    for (size_t i = 0; i < subject->failed.count; i++)
        json_object_array_add(failed, json_object_new_string(name_of(subject, ".", subject->failed.items[i])));
    json_object_object_add(results, "summary", summary);
}

/* Afterwards `notices` has them all, the engine's one `notice` too. */
static void gather_notices(json_object *results, const Subject *subject) {
    json_object *notices = json_field(results, "notices");
    if (!json_object_is_type(notices, json_type_array))
        notices = json_set_array(results, "notices");
    if (results_text(results, "notice"))
        json_object_array_add(notices, json_object_get(json_field(results, "notice")));
    EACH(notice, subject->notices)
        json_object_array_add(notices, json_object_new_string(*notice));

    json_object *failed = json_field(json_field(results, "summary"), "failed_files");
    for (int i = 0; i < json_count(failed); i++) {
        const char *text = arena_format("not examined, after an error: %s", json_text(json_item(failed, i), ""));
        json_object_array_add(notices, json_object_new_string(text));
    }
}

json_object *check_analyse(const Arguments *arguments, const Subject *subject) {
    Words command = engine_call_begin_long("check", arguments);
    words_add_all(&command, &subject->operands);
    json_object *results = ask_engine(&command);
    words_free(&command);
    if (!results)
        return NULL;
    if (settings_flag(arguments->settings, "unshared-heap"))
        java_note_assumption(results);
    if (subject->engine_root)
        rename_files(results, subject);
    results_fold_copies(results);
    add_summary(results, subject);
    gather_notices(results, subject);
    bool had_solver = !json_field(results, "complete") || json_flag(results, "complete");
    json_set_flag(results, "complete", had_solver && subject->failed.count == 0);
    return results;
}
