/* Finds a build's compile_commands.json, and in it the entry of a source file. */
#include "cli/lower/compile_commands.h"

#include "cli/message.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FILE_NAME "compile_commands.json"

enum { MOST_MEGABYTES = 1024 };

static char *in_or_below(const char *folder) {
    static const char *const places[] = {FILE_NAME, "build/" FILE_NAME, NULL};
    for (const char *const *place = places; *place; place++) {
        char *path = fs_join(folder, *place);
        if (access(path, F_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

/* The search stays within the project's root or the current folder. */
static char *nearest_file(const char *source, const char *root) {
    char *here = fs_resolve(".");
    char *folder = fs_parent(source);
    char *path = in_or_below(folder);
    while (!path && strcmp(folder, "/") != 0) {
        char *parent = fs_parent(folder);
        free(folder);
        folder = parent;
        if (strcmp(folder, root) != 0 && strcmp(folder, here) != 0 && !fs_below(root, folder) &&
            !fs_below(here, folder))
            break;
        path = in_or_below(folder);
    }
    free(folder);
    free(here);
    return path;
}

static json_object *read_entries(const char *path, char **defect) {
    char *text = text_file_read(path, MOST_MEGABYTES, defect);
    if (!text)
        return NULL;
    enum json_tokener_error error;
    json_object *entries = json_tokener_parse_verbose(text, &error);
    free(text);
    if (json_object_is_type(entries, json_type_array))
        return entries;
    *defect = alloc_copy(error == json_tokener_success ? "it is not a JSON list" : json_tokener_error_desc(error));
    json_object_put(entries);
    return NULL;
}

/* The entry's folder, malloc'd, if it compiles the source. */
static char *folder_if_for(json_object *entry, const char *source, const char *own_path) {
    const char *file = json_text(json_field(entry, "file"), NULL);
    const char *directory = json_text(json_field(entry, "directory"), NULL);
    if (!file || !directory)
        return NULL;
    char *base = fs_parent(own_path);
    char *folder = fs_join(base, directory);
    char *path = fs_join(folder, file);
    char *resolved = fs_resolve(path);
    if (strcmp(resolved, source) != 0) {
        free(folder);
        folder = NULL;
    }
    free(resolved);
    free(path);
    free(base);
    return folder;
}

static Words line_of(json_object *entry) {
    json_object *arguments = json_field(entry, "arguments");
    if (!json_object_is_type(arguments, json_type_array))
        return build_command_split(json_text(json_field(entry, "command"), ""));
    Words line = {0};
    for (int i = 0; i < json_count(arguments); i++) {
        json_object *argument = json_item(arguments, i);
        if (json_object_is_type(argument, json_type_string))
            words_add(&line, json_object_get_string(argument));
    }
    return line;
}

static bool read_first_entry(const CompileCommands *database, const char *source, BuildCommand *command) {
    for (int i = 0; i < json_count(database->entries); i++) {
        json_object *entry = json_item(database->entries, i);
        char *folder = folder_if_for(entry, source, database->path);
        if (folder) {
            Words line = line_of(entry);
            *command = build_command_read(&line, folder);
            words_free(&line);
            free(folder);
            return true;
        }
    }
    return false;
}

static void load(CompileCommands *database, const char *path, bool was_named) {
    if (database->path && strcmp(database->path, path) == 0)
        return;
    compile_commands_free(database);
    char *defect;
    *database = (CompileCommands){alloc_copy(path), read_entries(path, &defect)};
    if (!database->entries)
        complain("cannot read %s: %s%s", path, defect, was_named ? "" : "; going on without its flags");
    free(defect);
}

bool compile_commands_find(CompileCommands *database, const char *source, const Settings *settings, bool may_search,
                           BuildCommand *command) {
    *command = (BuildCommand){0};
    const char *named = settings_text(settings, "compile-commands");
    char *resolved = fs_resolve(source);
    char *path = NULL;
    if (named)
        path = fs_is_folder(named) ? fs_join(named, FILE_NAME) : alloc_copy(named);
    else if (may_search)
        path = nearest_file(resolved, settings_root(settings));

    if (path) {
        load(database, path, named != NULL);
        if (database->entries && !read_first_entry(database, resolved, command) && named)
            complain("%s has no entry for %s; going on without its flags", path, source);
    }
    free(path);
    free(resolved);
    return !named || database->entries;
}

void compile_commands_free(CompileCommands *database) {
    free(database->path);
    json_object_put(database->entries);
    *database = (CompileCommands){0};
}
