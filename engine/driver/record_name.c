/* Names a record, so that a rebuild replaces its own record and no other. A compilation is known by its project's root,
 * its source and its output.
 *
 * That fails for a build that compiles one source twice into a temporary object, and moves each away:
 *
 *     cc -c -DSMALL a.c -o tmp.o && mv tmp.o small.o
 *     cc -c a.c -o tmp.o && mv tmp.o large.o
 *
 * The second is no rebuild, since it finds other code in the same sources while the first one's object lives on. It
 * gets the output "tmp.o~2". */
#include "common/fs.h"
#include "common/sha256_hex.h"
#include "engine/driver/driver.h"
#include "engine/driver/moved_object.h"

#include <string.h>
#include <unistd.h>

enum { NAME_HASH_DIGITS = 12, MAX_NAME_PREFIX = 100 };

static const char *text_of(json_object *object, const char *key) {
    return json_text(json_field(object, key), "");
}

static const char *name_prefix(json_object *record) {
    return arena_format("%.*s-", MAX_NAME_PREFIX, fs_base_name(text_of(record, "file")));
}

const char *record_path(const char *folder, json_object *record, const char *output) {
    const char *identity = arena_format("%s\n%s\n%s", text_of(record, "root"), text_of(record, "file"), output);
    return arena_format("%s/%s%.*s.json", folder, name_prefix(record), NAME_HASH_DIGITS,
                        sha256_hex(identity, strlen(identity)));
}

static bool sources_differ(json_object *record, json_object *earlier) {
    json_object_iter source;
    json_object_object_foreachC(json_field(record, "sources"), source) {
        json_object *digest = json_field(json_field(earlier, "sources"), source.key);
        if (digest && !json_object_equal(digest, source.val))
            return true;
    }
    return false;
}

static bool have_same_code(json_object *record, json_object *earlier) {
    json_object *unit = json_field(record, "unit");
    json_object *earlier_unit = json_field(earlier, "unit");
    return json_object_equal(json_field(unit, "functions"), json_field(earlier_unit, "functions"));
}

/* Whether the record at `path` holds anything that `record` does not bring up to date. */
static bool is_worth_keeping(const char *folder, const char *path, json_object *record) {
    json_object *earlier;
    bool is_usable = !record_read(path, &earlier);
    bool is_worth_it = is_usable && !sources_differ(record, earlier) && !have_same_code(record, earlier) &&
                       object_was_moved(folder, path, earlier);
    json_object_put(earlier);
    return is_worth_it;
}

const char *record_choose_output(const char *folder, json_object *record, const char *output, bool is_new_object) {
    const char *candidate = output;
    for (int number = 2;; number++) {
        const char *next = arena_format("%s~%d", output, number);
        bool is_last = access(record_path(folder, record, next), F_OK) != 0;
        if ((is_last && !is_new_object) || !is_worth_keeping(folder, record_path(folder, record, candidate), record))
            return candidate;
        candidate = next;
    }
}

static bool is_record_of_part(const char *folder, const char *path, json_object *record) {
    json_object *parts = json_field(json_field(record, "unit"), "parts");
    bool found = false;
    for (int i = 0; i < json_count(parts) && !found; i++) {
        const char *own = record_path(folder, record, json_text(json_item(parts, i), ""));
        found = strcmp(fs_base_name(path), fs_base_name(own)) == 0;
    }
    return found;
}

/* A record that names no root is taken to have this one's. */
static bool have_same_source(json_object *record, json_object *other) {
    const char *root = text_of(record, "root");
    return strcmp(text_of(other, "file"), text_of(record, "file")) == 0 &&
           strcmp(json_text(json_field(other, "root"), root), root) == 0;
}

void record_remove_former_parts(const char *folder, json_object *record) {
    const char *prefix = name_prefix(record);
    RecordPaths paths = {0};
    records_list(folder, &paths);
    EACH(path, paths) {
        if (strncmp(fs_base_name(*path), prefix, strlen(prefix)) != 0 || is_record_of_part(folder, *path, record))
            continue;
        json_object *other;
        if (!record_read(*path, &other) && have_same_source(record, other))
            unlink(*path);
        json_object_put(other);
    }
}
