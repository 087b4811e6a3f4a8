/* Tells whether the build compiles a source, and with which flags. Records are looked up by their names, which begin
 * with the source's, so that no time goes to those of other files. */
#include "cli/diff/diff.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_PREFIX = 100 };

bool builds_open(Gate *gate) {
    const Settings *settings = gate->arguments->settings;
    if (gate->records && !settings_is_from_flag(settings, "compile-commands")) {
        const char *error = records_list(gate->records, &gate->record_paths);
        if (error)
            complain("%s", error);
        return !error;
    }
    gate->records = NULL;
    char *path = compile_commands_of_project(settings);
    Words sources = {0};
    bool is_well = !path || compile_commands_list(&gate->database, path, &sources);
    if (path)
        settings_set(gate->arguments->settings, "compile-commands", path);
    words_free(&sources);
    free(path);
    return is_well;
}

bool builds_are_known(const Gate *gate) {
    return gate->records || gate->database.entries;
}

/* NULL when there is none. */
static json_object *record_of(const Gate *gate, const char *source) {
    const char *prefix = arena_format("%.*s-", LONGEST_PREFIX, fs_base_name(source));
    EACH(path, gate->record_paths) {
        json_object *record = NULL;
        bool is_its = word_starts_with(fs_base_name(*path), prefix) && !record_read(*path, &record) &&
                      strcmp(record_path_from(gate->root, results_text(record, "file")), source) == 0;
        if (is_its)
            return record;
        json_object_put(record);
    }
    return NULL;
}

static void add_search_path(const Gate *gate, const char *flag, json_object *entries, Words *flags) {
    const char *path = NULL;
    for (int i = 0; i < json_count(entries); i++) {
        const char *entry = record_path_from(gate->root, json_text(json_item(entries, i), "."));
        path = path ? arena_format("%s:%s", path, entry) : entry;
    }
    if (path) {
        words_add(flags, flag);
        words_add(flags, path);
    }
}

static Words flags_in(const Gate *gate, json_object *unit, bool is_java) {
    Words flags = {0};
    if (!is_java) {
        BuildCommand build = build_command_of_record(json_field(unit, "flags"), gate->root);
        words_add_all(&flags, &build.flags);
        build_command_free(&build);
        return flags;
    }
    static const char *const OPTIONS[] = {"-encoding", "--release", "--source", NULL};
    for (const char *const *option = OPTIONS; *option; option++) {
        if (!results_text(json_field(unit, "options"), *option))
            continue;
        words_add(&flags, *option);
        words_add(&flags, results_text(json_field(unit, "options"), *option));
    }
    add_search_path(gate, "-cp", json_field(unit, "class_path"), &flags);
    add_search_path(gate, "--module-path", json_field(unit, "module_path"), &flags);
    return flags;
}

typedef enum { UNKNOWN_FILE, PRODUCT_FILE, TEST_FILE } Role;

/* `flags` may be NULL. */
static Role role_of(const Gate *gate, const char *path, Words *flags) {
    const char *source = record_path_from(gate->base.top, path);
    bool is_java = fs_has_suffix(path, ".java");
    json_object *record = gate->records ? record_of(gate, source) : NULL;
    bool is_test = record ? json_flag(record, "test")
                          : is_java && strstr(source, "/src/test/") && !strstr(gate->root, "/src/test/");
    bool is_known = record || json_field(gate->database.by_source, source) || !builds_are_known(gate) ||
                    (is_java && !gate->records);
    if (record && flags)
        *flags = flags_in(gate, json_field(record, "unit"), is_java);
    json_object_put(record);
    return is_test ? TEST_FILE : is_known ? PRODUCT_FILE : UNKNOWN_FILE;
}

bool builds_know(Gate *gate, const char *path) {
    return role_of(gate, path, NULL) == PRODUCT_FILE &&
           settings_wants_file(gate->arguments->settings, new_path(&gate->base, path));
}

/* A file that is new, or gone, is likely to be compiled as those beside it are. */
static const char *sibling_of(Gate *gate, const char *path) {
    size_t folder = (size_t)(fs_base_name(path) - path);
    EACH(other, gate->base.files) {
        bool is_beside = strncmp(*other, path, folder) == 0 && !strchr(*other + folder, '/');
        if (is_beside && fs_has_suffix(*other, strrchr(path, '.')) && role_of(gate, *other, NULL) == PRODUCT_FILE)
            return *other;
    }
    return NULL;
}

/* With no build to ask, headers are sought where most projects keep them, after every other place. */
static void add_usual_folders(const Gate *gate, Words *flags) {
    static const char *const FOLDERS[] = {"include", "inc", "src", ".", NULL};
    for (const char *const *folder = FOLDERS; *folder; folder++) {
        if (fs_is_folder(record_path_from(gate->root, *folder)))
            words_add_format(flags, "-idirafter%s", record_path_from(gate->root, *folder));
    }
}

bool builds_add_source(Gate *gate, const char *path, bool is_edited) {
    const Edit *edit = base_edit_of(&gate->base, path);
    Source source = {path, .is_in_old = !edit || edit->is_in_old, !edit || edit->is_in_new, is_edited};
    Role role = role_of(gate, path, &source.flags);
    const char *like = role != UNKNOWN_FILE                   ? path
                       : source.is_in_old && source.is_in_new ? NULL
                                                              : sibling_of(gate, path);
    const char *reason = role == TEST_FILE ? "it is a test" : !like ? "the build does not compile it" : NULL;
    if (!reason && !settings_wants_file(gate->arguments->settings, new_path(&gate->base, path)))
        reason = "include-files or exclude-files leaves it out";
    if (reason) {
        /* A folder may hold a build's own files, which the other tree merely lacks. */
        if (edit && (edit->is_in_old || role != UNKNOWN_FILE || !strstr(path, "CMakeFiles/")))
            gate_leave_out(gate, path, reason);
        words_free(&source.flags);
        return false;
    }
    if (role == UNKNOWN_FILE)
        role_of(gate, like, &source.flags);
    if (!builds_are_known(gate) && fs_has_suffix(path, ".c"))
        add_usual_folders(gate, &source.flags);
    source.like = new_path(&gate->base, like);
    source.is_guessed = role == UNKNOWN_FILE;
    PUSH(gate->sources, source);
    return true;
}
