/* Decides what has become of each record, by the digests that it holds. */
#include "common/record_set.h"

#include "common/fs.h"
#include "common/json_fields.h"
#include "common/sha256_hex.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *copy_of(json_object *text) {
    return arena_format("%s", json_text(text, ""));
}

static const char *read_entry(const char *folder, const char *path, RecordEntry *entry) {
    json_object *record;
    const char *error = record_read(path, &record);
    json_object *unit = json_field(record, "unit");
    *entry = (RecordEntry){.path = path};
    entry->file = copy_of(json_field(record, "file"));
    entry->output = copy_of(json_field(unit, "output"));
    entry->is_test = json_flag(record, "test");
    if (json_field(record, "root"))
        entry->home = record_path_from(folder, copy_of(json_field(record, "root")));
    for (int i = 0; i < json_count(json_field(unit, "parts")); i++)
        PUSH(entry->parts, copy_of(json_item(json_field(unit, "parts"), i)));
    if (json_object_is_type(json_field(record, "sources"), json_type_object)) {
        json_object_iter source;
        json_object_object_foreachC(json_field(record, "sources"), source) {
            PUSH(entry->sources, ((RecordedSource){arena_format("%s", source.key), copy_of(source.val)}));
        }
    }
    struct stat status;
    if (stat(path, &status) == 0)
        entry->written = status.st_mtim;
    json_object_put(record);
    return error;
}

static void name_from_root(const RecordSet *set, RecordEntry *entry) {
    entry->file = record_entry_name(set, entry, entry->file);
    if (entry->parts.count == 0)
        entry->output = record_entry_name(set, entry, entry->output);
    EACH(source, entry->sources)
        source->file = record_entry_name(set, entry, source->file);
}

/* Empty for a file that is not there. Most headers are in many records, so `known` keeps each answer. */
static const char *digest_today(const RecordSet *set, const char *file, json_object *known) {
    if (!json_field(known, file)) {
        size_t size;
        char *path = fs_join(set->root, file);
        char *bytes = fs_read_file(path, &size);
        bool is_absent = !bytes && (errno == ENOENT || errno == ENOTDIR);
        const char *without_bytes = is_absent ? "" : "unreadable";
        json_set_text(known, file, bytes ? sha256_hex(bytes, size) : without_bytes);
        free(bytes);
        free(path);
    }
    return json_text(json_field(known, file), "");
}

/* A header that is missing does not make a record stale: a generated one goes with `make clean`, or stays behind when
 * the records are moved. Returns whether the entry's own source is there. */
static bool compare_sources(const RecordSet *set, RecordEntry *entry, json_object *known) {
    bool has_source = false;
    EACH(source, entry->sources) {
        const char *digest = digest_today(set, source->file, known);
        bool is_own = strcmp(source->file, entry->file) == 0;
        has_source |= is_own && *digest;
        if (!*digest && is_own)
            entry->state = RECORD_DELETED;
        else if (!*digest)
            entry->missing = source->file;
        else if (strcmp(digest, source->digest) != 0 && !entry->changed)
            entry->changed = source->file;
    }
    if (entry->changed && entry->state == RECORD_CURRENT)
        entry->state = RECORD_STALE;
    return has_source;
}

/* When every source is missing, they were not deleted: the records are being read somewhere else. */
static void judge_by_sources(RecordSet *set) {
    json_object *known = json_object_new_object();
    bool has_any_source = false;
    EACH(entry, set->entries)
        has_any_source |= compare_sources(set, entry, known);
    json_object_put(known);
    EACH(entry, set->entries) {
        if (!has_any_source && entry->state == RECORD_DELETED) {
            entry->state = RECORD_CURRENT;
            entry->missing = NULL;
            set->lacks_sources = true;
        }
    }
}

static bool has_part(const RecordEntry *entry, const char *output) {
    EACH(part, entry->parts) {
        if (strcmp(*part, output) == 0)
            return true;
    }
    return false;
}

static bool has_read(const RecordEntry *entry, const char *file) {
    EACH(source, entry->sources) {
        if (strcmp(source->file, file) == 0)
            return true;
    }
    return false;
}

static bool is_better(const RecordEntry *one, const RecordEntry *other) {
    if (one->state != other->state)
        return one->state == RECORD_CURRENT;
    if (one->written.tv_sec != other->written.tv_sec)
        return one->written.tv_sec > other->written.tv_sec;
    return one->written.tv_nsec >= other->written.tv_nsec;
}

static bool have_same_home(const RecordEntry *one, const RecordEntry *other) {
    return strcmp(one->home ? one->home : "", other->home ? other->home : "") == 0;
}

/* Both are records of one source. A build replaces a record by its name, which changes with the root and the output. */
static void yield_to(RecordEntry *entry, const RecordEntry *rival) {
    if (strcmp(entry->output, rival->output) == 0) {
        if (!have_same_home(entry, rival) && is_better(rival, entry))
            entry->state = RECORD_REPLACED;
        return;
    }
    bool has_seen_change = entry->changed && rival->state == RECORD_CURRENT && has_read(rival, entry->changed);
    if (has_seen_change && !has_part(rival, entry->output))
        entry->state = RECORD_OUTDATED;
}

static void judge_by_rivals(RecordSet *set) {
    EACH(entry, set->entries) {
        EACH(rival, set->entries) {
            bool may_yield = record_entry_counts(entry) || entry->state == RECORD_OUTDATED;
            if (may_yield && record_entry_counts(rival) && strcmp(entry->file, rival->file) == 0)
                yield_to(entry, rival);
        }
    }
}

const char *record_set_open(RecordSet *set, const char *folder, const char *root) {
    *set = (RecordSet){.root = record_path_from(".", root)};
    RecordPaths paths = {0};
    const char *error = records_list(folder, &paths);
    for (int i = 0; i < paths.count && !error; i++) {
        RecordEntry entry;
        error = read_entry(folder, paths.at[i], &entry);
        PUSH(set->entries, entry);
    }
    if (error)
        return error;
    record_set_locate(set);
    record_set_search(set);
    EACH(entry, set->entries)
        name_from_root(set, entry);
    judge_by_sources(set);
    judge_by_rivals(set);
    return NULL;
}

bool record_entry_is_whole(const RecordSet *set, const RecordEntry *entry) {
    int recorded = 0;
    EACH(other, set->entries) {
        if (has_part(entry, other->output) && record_entry_counts(other) && strcmp(other->file, entry->file) == 0)
            recorded++;
    }
    return recorded >= entry->parts.count;
}
