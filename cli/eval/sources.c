/* Finds the C and Java files that operands name, folders included. */
#include "cli/eval/eval.h"
#include "common/fs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_source(const char *path) {
    return fs_has_suffix(path, ".c") || fs_has_suffix(path, ".java");
}

static void add_file(const char *path, const Settings *settings, json_object *seen, Words *files) {
    char *resolved = fs_resolve(path);
    if (!json_flag(seen, resolved) && settings_wants_file(settings, path))
        words_add(files, path);
    json_set_flag(seen, resolved, true);
    free(resolved);
}

static bool add_folder(const char *folder, const Settings *settings, json_object *seen, Words *files);

/* Links to folders or to nothing are passed over. An unreadable source is added, so that reading it tells why. */
static bool add_entry(const char *path, const Settings *settings, json_object *seen, Words *files) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        complain("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    if (S_ISDIR(status.st_mode))
        return add_folder(path, settings, seen, files);
    bool holds_text = stat(path, &status) == 0 ? S_ISREG(status.st_mode) : errno != ENOENT;
    if (is_source(path) && holds_text)
        add_file(path, settings, seen, files);
    return true;
}

/* Hidden files and folders are passed over. */
static bool add_folder(const char *folder, const Settings *settings, json_object *seen, Words *files) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        complain("cannot read %s: %s", folder, strerror(errno));
        return false;
    }
    bool is_well = true;
    for (int i = 0; i < count; i++) {
        char *path = fs_join(folder, entries[i]->d_name);
        if (is_well && entries[i]->d_name[0] != '.')
            is_well = add_entry(path, settings, seen, files);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return is_well;
}

bool sources_find(const Arguments *arguments, Words *files) {
    if (arguments->operands.count == 0) {
        complain("%s needs a source file or a folder", arguments->command->name);
        return false;
    }
    bool is_well = arguments_load_settings(arguments, arguments->operands.items[0]);
    json_object *seen = json_object_new_object();
    for (size_t i = 0; i < arguments->operands.count && is_well; i++) {
        const char *path = arguments->operands.items[i];
        if (fs_is_folder(path)) {
            is_well = add_folder(path, arguments->settings, seen, files);
        } else if (is_source(path)) {
            add_file(path, arguments->settings, seen, files);
        } else {
            complain("%s is neither a folder nor a .c or .java file", path);
            is_well = false;
        }
    }
    if (is_well && files->count == 0) {
        bool were_filtered = json_object_object_length(seen) > 0;
        complain("%s", were_filtered ? "include-files and exclude-files leave none of those files"
                                     : "there is no .c or .java file there");
        is_well = false;
    }
    json_object_put(seen);
    return is_well;
}
