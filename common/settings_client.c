/* On a distcc worker, the settings and paths are those of the machine that sent the file. holdfast-cc writes them to a
 * file, which a variable names; cli/cc/context.c makes its fields. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/settings_private.h"

#include <stdlib.h>
#include <string.h>

static const SettingSource from_client = {.strength = FROM_CLIENT, .place = "the distcc client", .folder = "."};

bool setting_travels(const SettingSpec *spec) {
    bool names_something_local =
        spec->kind == SETTING_PATH || spec->kind == SETTING_PROGRAM || spec->kind == SETTING_URL;
    return spec->shapes_object && !names_something_local && strcmp(spec->name, "llm-model") != 0;
}

/* The files are not on this machine, so each is known by what its name would resolve to here. */
static json_object *files_by_local_path(json_object *files) {
    json_object *table = json_object_new_object();
    for (int i = 0; i < json_count(files); i++) {
        char *path = fs_resolve(json_text(json_field(json_item(files, i), "name"), ""));
        json_object_object_add(table, path, json_object_get(json_item(files, i)));
        free(path);
    }
    return table;
}

bool settings_load_client(Settings *settings, const char *path) {
    json_object *client = json_object_from_file(path);
    if (!json_text(json_field(client, "root"), NULL)) {
        json_object_put(client);
        return settings_fail(settings, path, "this does not describe a distcc client");
    }
    free(settings->root);
    settings->root = alloc_copy(json_text(json_field(client, "root"), ""));
    settings->root_is_marked = json_flag(client, "root_is_marked");
    free(settings->client_folder);
    settings->client_folder = alloc_copy(json_text(json_field(client, "folder"), "/"));
    json_object_put(settings->client_files);
    settings->client_files = files_by_local_path(json_field(client, "files"));

    const char *error = json_text(json_field(client, "error"), NULL);
    bool valid = !error || settings_fail(settings, NULL, "%s", error);
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        const char *value = json_text(json_field(json_field(client, "settings"), spec->name), NULL);
        if (value)
            valid &= settings_assign(settings, spec->name, value, &from_client);
    }
    json_object_put(client);
    return valid;
}

char *settings_resolve(const Settings *settings, const char *path) {
    char *resolved = fs_resolve(path);
    const char *on_client = json_text(json_field(json_field(settings->client_files, resolved), "path"), NULL);
    if (!on_client)
        return resolved;
    free(resolved);
    return alloc_copy(on_client);
}

const char *settings_client_digest(const Settings *settings, const char *path) {
    char *resolved = fs_resolve(path);
    const char *digest = json_text(json_field(json_field(settings->client_files, resolved), "sha256"), NULL);
    free(resolved);
    return digest;
}
