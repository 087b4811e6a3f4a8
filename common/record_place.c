/* A record names files from its own project's root, and one folder can hold the records of several: a nested project's,
 * or with no marked root, one for each folder of sources. Two of them may each have a "main.c". So this finds where
 * each of those roots is today, and names every file from the one root that the command was given. */
#include "common/record_set.h"

#include "common/fs.h"
#include "common/ir.h"
#include "common/json_fields.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *parent_of(const char *folder) {
    char *parent = fs_parent(folder);
    const char *copy = arena_format("%s", parent);
    free(parent);
    return copy;
}

/* How many of the sources lie under `root`, if that is the folder that the records know as `alias`. */
static int sources_found(const RecordSet *set, const char *root, const char *alias) {
    int count = 0;
    EACH(entry, set->entries) {
        if (!entry->home)
            continue;
        char *as_recorded = fs_join(entry->home, entry->file);
        const char *below = fs_below(alias, as_recorded);
        char *today = below ? fs_join(root, below) : NULL;
        count += today && access(today, F_OK) == 0;
        free(today);
        free(as_recorded);
    }
    return count;
}

/* Records that were moved, or that come from another checkout, point at the wrong place. Their roots still lie as they
 * did to one another, so some folder around them stands for the set's root. NULL when none has a source there. */
static const char *best_alias(const RecordSet *set) {
    json_object *tried = json_object_new_object();
    const char *best = NULL;
    int most_found = 0;
    EACH(entry, set->entries) {
        for (const char *alias = entry->home; alias && !json_field(tried, alias); alias = parent_of(alias)) {
            json_set_flag(tried, alias, true);
            int found = sources_found(set, set->root, alias);
            if (found > most_found) {
                best = alias;
                most_found = found;
            }
        }
    }
    json_object_put(tried);
    return best;
}

/* The innermost folder around all the records' roots. NULL when no record names one. */
static const char *common_home(const RecordSet *set) {
    const char *common = NULL;
    EACH(entry, set->entries) {
        common = common ? common : entry->home;
        while (entry->home && strcmp(common, entry->home) != 0 && !fs_below(common, entry->home))
            common = parent_of(common);
    }
    return common;
}

void record_set_locate(RecordSet *set) {
    const char *alias = sources_found(set, set->root, set->root) > 0 ? set->root : best_alias(set);
    if (!alias) {
        /* The command runs outside the project. The sources may still be where they were compiled. */
        alias = common_home(set);
        if (alias && sources_found(set, alias, alias) > 0)
            set->root = alias;
    }
    EACH(entry, set->entries)
        entry->origin = entry->home ? record_path_from(set->root, record_way_between(alias, entry->home)) : set->root;
}

const char *record_entry_name(const RecordSet *set, const RecordEntry *entry, const char *path) {
    if (strcmp(entry->origin, set->root) == 0)
        return path;
    if (path[0] == '/')
        return fs_below(set->root, path) ? fs_below(set->root, path) : path;
    char *absolute = fs_join(entry->origin, path);
    const char *name = record_way_between(set->root, absolute);
    free(absolute);
    return name;
}

static void rename_member(const RecordSet *set, const RecordEntry *entry, json_object *holder, const char *key) {
    const char *path = json_text(json_field(holder, key), NULL);
    if (path)
        json_set_text(holder, key, record_entry_name(set, entry, path));
}

static void rename_traces(const RecordSet *set, const RecordEntry *entry, json_object *function) {
    json_object *obligations = json_field(function, "obligations");
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *trace = json_field(json_item(obligations, i), "trace");
        for (int j = 0; j < json_count(trace); j++)
            rename_member(set, entry, json_item(trace, j), "file");
    }
}

const char *record_entry_read(const RecordSet *set, const RecordEntry *entry, json_object **record) {
    const char *error = record_read(entry->path, record);
    if (!error)
        ir_migrate(json_field(*record, "unit"));
    if (error || strcmp(entry->origin, set->root) == 0)
        return error;
    json_object *unit = json_field(*record, "unit");
    rename_member(set, entry, *record, "file");
    rename_member(set, entry, unit, "file");
    if (entry->parts.count == 0)
        rename_member(set, entry, unit, "output");
    json_object *lists[] = {json_field(unit, "functions"), json_field(*record, "graphs"),
                            json_field(json_field(*record, "results"), "functions")};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        for (int i = 0; i < json_count(lists[list]); i++) {
            rename_member(set, entry, json_item(lists[list], i), "file");
            rename_traces(set, entry, json_item(lists[list], i));
        }
    }
    json_object *digests = json_set_object(*record, "sources");
    EACH(source, entry->sources)
        json_set_text(digests, source->file, source->digest);
    return NULL;
}
