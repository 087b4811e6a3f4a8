/* Writes a compiled file's record: its IR and its results. */
#include "common/fs.h"
#include "common/record_folder.h"
#include "common/sha256_hex.h"
#include "engine/driver/driver.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NAME_HASH_DIGITS = 12, MAX_NAME_PREFIX = 100 };

/* The same file and output always get the same name, so that a rebuild replaces its record. */
static const char *record_name(const char *file, const char *output) {
    const char *identity = arena_format("%s\n%s", file, output);
    return arena_format("%.*s-%.*s.json", MAX_NAME_PREFIX, fs_base_name(file), NAME_HASH_DIGITS,
                        sha256_hex(identity, strlen(identity)));
}

static void make_path_relative(const Driver *driver, json_object *holder) {
    const char *path = json_text(json_field(holder, "file"), NULL);
    char *relative = path ? settings_relative_path(driver->settings, path) : NULL;
    if (relative)
        json_set_text(holder, "file", relative);
    free(relative);
}

static bool is_record_of_part(const char *path, const char *file, json_object *parts) {
    bool found = false;
    for (int i = 0; i < json_count(parts) && !found; i++)
        found = strcmp(fs_base_name(path), record_name(file, json_text(json_item(parts, i), ""))) == 0;
    return found;
}

/* Nothing would ever replace the record of a class that has left its file. */
static void remove_former_parts(const char *folder, const char *file, json_object *parts) {
    const char *prefix = arena_format("%.*s-", MAX_NAME_PREFIX, fs_base_name(file));
    RecordPaths paths = {0};
    records_list(folder, &paths);
    EACH(path, paths) {
        json_object *record = NULL;
        if (strncmp(fs_base_name(*path), prefix, strlen(prefix)) != 0 || is_record_of_part(*path, file, parts))
            continue;
        if (!record_read(*path, &record) && strcmp(json_text(json_field(record, "file"), ""), file) == 0)
            unlink(*path);
        json_object_put(record);
    }
}

const char *record_write(Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *results) {
    const char *folder = settings_text(driver->settings, "record");
    if (solver_problem(driver->solver))
        json_set_text(results, "notice", driver_notice(driver));
    json_object *ir = NULL;
    json_object_deep_copy(unit->json, &ir, NULL);
    json_object_object_del(ir, "includes");
    make_path_relative(driver, ir);
    for (int i = 0; i < json_count(json_field(ir, "functions")); i++)
        make_path_relative(driver, json_item(json_field(ir, "functions"), i));
    for (int i = 0; i < json_count(json_field(ir, "detailed")); i++)
        make_path_relative(driver, json_item(json_field(ir, "detailed"), i));
    const char *file = json_text(json_field(ir, "file"), "");

    json_object *record = json_object_new_object();
    json_set_text(record, "format", "holdfast-record");
    json_set_int(record, "version", RECORD_VERSION);
    json_set_text(record, "file", file);
    json_object_object_add(record, "results", results);
    json_object_object_add(record, "unit", ir);
    record_add_views(driver, unit, outcomes, record);
    const char *text = json_object_to_json_string_ext(record, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
    char *resolved = fs_resolve(folder);
    const char *path = arena_format("%s/%s", resolved, record_name(file, unit->output));
    free(resolved);
    bool is_written = fs_make_folders(folder) && fs_write_atomically(path, text, strlen(text));
    if (!is_written)
        driver->notice = arena_format("cannot write a record in %s: %s", folder, strerror(errno));
    if (json_field(ir, "parts"))
        remove_former_parts(folder, file, json_field(ir, "parts"));
    json_object_put(record);
    return is_written ? path : NULL;
}
