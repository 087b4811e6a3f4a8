/* Says what a run recorded, and what the records still lack. */
#include "cli/run/probe.h"
#include "cli/run/run.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_set.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *version_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return arena_format("%llu %lld.%ld", (unsigned long long)status.st_ino, (long long)status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec);
}

json_object *outcome_snapshot(const Run *run) {
    json_object *snapshot = json_object_new_object();
    RecordPaths paths = {0};
    records_list(run->records, &paths);
    EACH(path, paths)
        json_set_text(snapshot, *path, version_of(*path));
    return snapshot;
}

/* A hand-written configure step may call its probes anything, but it deletes them. */
static bool is_of_a_probe(const Run *run, const char *path) {
    json_object *record;
    bool is_probe = false;
    if (!record_read(path, &record)) {
        const char *root = record_path_from(run->records, json_text(json_field(record, "root"), "."));
        const char *source = record_path_from(root, json_text(json_field(record, "file"), ""));
        is_probe = probe_has_path(source) || access(source, F_OK) != 0;
    }
    json_object_put(record);
    return is_probe;
}

int outcome_settle_records(const Run *run, json_object *snapshot) {
    RecordPaths paths = {0};
    records_list(run->records, &paths);
    int written = 0;
    EACH(path, paths) {
        if (strcmp(json_text(json_field(snapshot, *path), ""), version_of(*path)) == 0)
            continue;
        if (is_of_a_probe(run, *path))
            unlink(*path);
        else
            written++;
    }
    return written;
}

static const char *as_shown(const char *path) {
    const char *below = fs_below(record_path_from(".", "."), path);
    return below ? below : path;
}

static const char *counted(int count, const char *noun) {
    return arena_format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

/* The products none of whose sources has a record. */
static RecordTexts unrecorded_products(const RecordSet *set, Products products) {
    json_object *recorded = json_object_new_object();
    EACH(entry, set->entries) {
        if (record_entry_counts(entry))
            json_set_flag(recorded, fs_base_name(entry->file), true);
    }
    RecordTexts paths = {0};
    EACH(product, products) {
        bool has_record = false;
        EACH(source, product->sources)
            has_record |= json_field(recorded, *source) != NULL;
        if (product->sources.count > 0 && !has_record)
            PUSH(paths, as_shown(product->path));
    }
    json_object_put(recorded);
    return paths;
}

static void print_totals(const Run *run, const RecordSet *set, int written) {
    int count = 0;
    int tests = 0;
    EACH(entry, set->entries) {
        count += record_entry_counts(entry);
        tests += record_entry_counts(entry) && entry->is_test;
    }
    const char *holdings = arena_format("%s holds %s%s", as_shown(run->records), counted(count, "record"),
                                        tests > 0 ? arena_format(", %d of them of tests", tests) : "");
    if (written > 0)
        complain("recorded %s; %s", counted(written, "compilation"), holdings);
    else if (count > 0)
        complain("nothing was compiled; %s from earlier runs", holdings);
    else
        complain("nothing was compiled with Holdfast, so there are no records; run a command that compiles C with GCC "
                 "or Java with javac, and clean first if it finds nothing to do");
}

void outcome_print(const Run *run, int written, Products products) {
    RecordPaths paths = {0};
    RecordSet set = {0};
    bool has_records = !records_list(run->records, &paths);
    const char *error = has_records ? record_set_open(&set, run->records, settings_root(run->settings)) : NULL;
    if (error) {
        complain("%s", error);
        return;
    }
    print_totals(run, &set, written);
    if (set.entries.count == 0 && access(record_path_from(settings_root(run->settings), "gradlew"), X_OK) == 0)
        complain("if a script runs ./gradlew, put holdfast run -- in front of that line instead");
    const char *doubt = record_set_doubt(&set);
    if (doubt)
        complain("%s", doubt);
    RecordTexts unrecorded = unrecorded_products(&set, products);
    if (unrecorded.count > 0)
        complain("no record covers %s; clean, and give holdfast run the command that builds %s with GCC or javac",
                 names_in_brief(unrecorded), unrecorded.count == 1 ? "it" : "them");
}
