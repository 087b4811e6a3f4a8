/* Writes a compiled file's record: its IR and its results. */
#include "common/fs.h"
#include "common/sha256_hex.h"
#include "engine/driver/driver.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { RECORD_VERSION = 1, NAME_HASH_DIGITS = 12, MAX_NAME_PREFIX = 100 };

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

void record_write(Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *results) {
    const char *folder = settings_text(driver->settings, "record");
    json_object *ir = NULL;
    json_object_deep_copy(unit->json, &ir, NULL);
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
    record_add_views(driver, outcomes, record);
    const char *text = json_object_to_json_string_ext(record, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
    const char *path = arena_format("%s/%s", folder, record_name(file, unit->output));
    if (!fs_make_folders(folder) || !fs_write_atomically(path, text, strlen(text)))
        driver->notice = arena_format("cannot write a record in %s: %s", folder, strerror(errno));
    json_object_put(record);
}
