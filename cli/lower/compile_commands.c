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

/* Malloc'd. */
static char *folder_of(const CompileCommands *database, json_object *entry) {
    char *base = fs_parent(database->path);
    char *folder = fs_join(base, json_text(json_field(entry, "directory"), "."));
    free(base);
    return folder;
}

/* The resolved path that a field names, malloc'd. */
static char *path_of(const CompileCommands *database, json_object *entry, const char *field) {
    char *folder = folder_of(database, entry);
    char *path = fs_join(folder, json_text(json_field(entry, field), "."));
    char *resolved = fs_resolve(path);
    free(path);
    free(folder);
    return resolved;
}

static Words line_of(json_object *entry) {
    json_object *arguments = json_field(entry, "arguments");
    if (!json_object_is_type(arguments, json_type_array))
        return build_command_split(json_text(json_field(entry, "command"), ""), AS_SHELL);
    Words line = {0};
    for (int i = 0; i < json_count(arguments); i++)
        words_add(&line, json_item(arguments, i) ? json_object_get_string(json_item(arguments, i)) : "");
    return line;
}

/* Bear also records the call that Clang's driver makes to its own front end, before or after the user's. */
static bool is_inner_call(json_object *entry) {
    Words line = line_of(entry);
    bool is_inner = line.count > 1 && strcmp(line.items[1], "-cc1") == 0;
    words_free(&line);
    return is_inner;
}

static void index_entries(CompileCommands *database) {
    database->by_source = json_object_new_object();
    for (int i = 0; i < json_count(database->entries); i++) {
        json_object *entry = json_item(database->entries, i);
        char *path = path_of(database, entry, "file");
        json_object *earlier = json_field(database->by_source, path);
        if (!earlier || is_inner_call(earlier))
            json_object_object_add(database->by_source, path, json_object_get(entry));
        free(path);
    }
}

static void note_precompiled_headers(CompileCommands *database) {
    database->precompiled = json_object_new_object();
    for (int i = 0; i < json_count(database->entries); i++) {
        json_object *entry = json_item(database->entries, i);
        const char *output = json_text(json_field(entry, "output"), "");
        if (!fs_has_suffix(output, ".gch") && !fs_has_suffix(output, ".pch"))
            continue;
        char *compiled = path_of(database, entry, "output");
        char *header = path_of(database, entry, "file");
        if (fs_has_suffix(header, ".h"))
            json_set_text(database->precompiled, compiled, header);
        free(header);
        free(compiled);
    }
}

static bool load(CompileCommands *database, const char *path) {
    if (database->entries && strcmp(database->path, path) == 0)
        return true;
    compile_commands_free(database);
    char *defect;
    *database = (CompileCommands){.path = alloc_copy(path), .entries = read_entries(path, &defect)};
    if (database->entries) {
        index_entries(database);
        note_precompiled_headers(database);
    } else {
        complain("cannot read %s: %s", path, defect);
    }
    free(defect);
    return database->entries != NULL;
}

static bool read_entry(const CompileCommands *database, json_object *entry, const char *source, BuildCommand *command) {
    char *folder = folder_of(database, entry);
    Words line = line_of(entry);
    char *problem = build_command_read(&line, folder, database->precompiled, command);
    bool is_read = problem == NULL;
    if (!is_read)
        complain("cannot use the entry for %s in %s: %s; give the flags after -- instead", source, database->path,
                 problem);
    free(problem);
    words_free(&line);
    free(folder);
    return is_read;
}

/* Malloc'd, or NULL. `source` is a resolved path. */
static char *file_for(const char *source, const Settings *settings, bool may_search) {
    const char *named = settings_text(settings, "compile-commands");
    if (named)
        return fs_is_folder(named) ? fs_join(named, FILE_NAME) : alloc_copy(named);
    return may_search ? nearest_file(source, settings_root(settings)) : NULL;
}

char *compile_commands_of_project(const Settings *settings) {
    char *in_this_folder = fs_resolve("any.c");
    char *path = file_for(in_this_folder, settings, true);
    free(in_this_folder);
    return path;
}

bool compile_commands_list(CompileCommands *database, const char *path, Words *sources) {
    if (!load(database, path))
        return false;
    json_object_iter source;
    json_object_object_foreachC(database->by_source, source) {
        words_add(sources, source.key);
    }
    return true;
}

bool compile_commands_find(CompileCommands *database, const char *source, const Settings *settings, bool may_search,
                           BuildCommand *command) {
    *command = (BuildCommand){0};
    char *resolved = fs_resolve(source);
    char *path = file_for(resolved, settings, may_search);
    bool is_well = !path || load(database, path);
    if (path && is_well) {
        json_object *entry = json_field(database->by_source, resolved);
        if (entry)
            is_well = read_entry(database, entry, source, command);
        else
            complain("%s has no entry for %s; going on without its flags", path, source);
    }
    free(path);
    free(resolved);
    return is_well;
}

void compile_commands_free(CompileCommands *database) {
    free(database->path);
    json_object_put(database->entries);
    json_object_put(database->by_source);
    json_object_put(database->precompiled);
    *database = (CompileCommands){0};
}
