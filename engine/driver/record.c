/* Writes a compiled file's record: its IR and its results. */
#include "common/fs.h"
#include "engine/driver/driver.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void make_path_relative(const Driver *driver, json_object *holder) {
    const char *path = json_text(json_field(holder, "file"), NULL);
    char *relative = path ? settings_relative_path(driver->settings, path) : NULL;
    if (relative)
        json_set_text(holder, "file", relative);
    free(relative);
}

/* The fields' values are shared: as JSON objects, a long function's body takes a hundred megabytes. */
static json_object *shallow_copy(json_object *object) {
    json_object *copy = json_object_new_object();
    json_object_object_foreach(object, key, value) {
        json_object_object_add(copy, key, json_object_get(value));
    }
    return copy;
}

static void make_functions_portable(const Driver *driver, json_object *ir) {
    json_object *originals = json_field(ir, "functions");
    json_object *functions = json_object_new_array();
    for (int i = 0; i < json_count(originals); i++) {
        json_object *function = shallow_copy(json_item(originals, i));
        make_path_relative(driver, function);
        json_object_array_add(functions, function);
    }
    json_object_object_add(ir, "functions", functions);
}

static void make_search_path_relative(const Driver *driver, json_object *ir, const char *key) {
    json_object *entries = json_object_get(json_field(ir, key));
    json_object *relative = entries ? json_set_array(ir, key) : NULL;
    for (int i = 0; i < json_count(entries); i++) {
        char *path = settings_relative_path(driver->settings, json_text(json_item(entries, i), "."));
        json_object_array_add(relative, json_object_new_string(path));
        free(path);
    }
    json_object_put(entries);
}

static json_object *portable_unit(const Driver *driver, const Unit *unit) {
    json_object *ir = shallow_copy(unit->json);
    json_object_object_del(ir, "includes");
    json_object_object_del(ir, "new_object");
    make_path_relative(driver, ir);
    make_functions_portable(driver, ir);
    make_search_path_relative(driver, ir, "class_path");
    make_search_path_relative(driver, ir, "module_path");
    return ir;
}

/* Relative, so that two checkouts write the same record. On a distcc worker, the settings give the client's paths. */
static const char *root_from_folder(const Settings *settings, const char *folder) {
    char *from_root = settings_relative_path(settings, folder);
    char *absolute = fs_join(settings_root(settings), from_root);
    const char *way = record_way_between(absolute, settings_root(settings));
    free(absolute);
    free(from_root);
    return way;
}

const char *record_write(Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *results) {
    const char *folder = record_path_from(".", settings_text(driver->settings, "record"));
    if (solver_problem(driver->solver))
        json_set_text(results, "notice", driver_notice(driver));
    json_object *ir = portable_unit(driver, unit);
    json_object *record = json_object_new_object();
    json_set_text(record, "format", "holdfast-record");
    json_set_int(record, "version", RECORD_VERSION);
    json_set_text(record, "root", root_from_folder(driver->settings, folder));
    json_set_text(record, "file", json_text(json_field(ir, "file"), ""));
    json_object_object_add(record, "results", results);
    json_object_object_add(record, "unit", ir);
    record_add_views(driver, unit, outcomes, record);

    const char *output = record_choose_output(folder, record, unit->output, json_flag(unit->json, "new_object"));
    json_set_text(ir, "output", output);
    const char *path = record_path(folder, record, output);
    const char *text = json_object_to_json_string_ext(record, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
    bool is_written = fs_make_folders(folder) && fs_write_atomically(path, text, strlen(text));
    if (!is_written)
        driver->notice = arena_format("cannot write a record in %s: %s", folder, strerror(errno));
    if (json_field(ir, "parts"))
        record_remove_former_parts(folder, record);
    json_object_put(record);
    return is_written ? path : NULL;
}
