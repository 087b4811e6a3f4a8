/* Finds out what kind of thing the base is, and for a folder, which of its files differ. */
#include "cli/diff/diff.h"
#include "common/file_tree.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool files_are_equal(const char *first, const char *second) {
    size_t sizes[2];
    char *bytes[] = {fs_read_file(first, &sizes[0]), fs_read_file(second, &sizes[1])};
    bool are_equal = bytes[0] && bytes[1] && sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0;
    free(bytes[0]);
    free(bytes[1]);
    return are_equal;
}

const Edit *base_edit_of(const Base *base, const char *path) {
    EACH(edit, base->edits) {
        if (strcmp(edit->path, path) == 0)
            return edit;
    }
    return NULL;
}

static bool holds_records(const char *folder) {
    RecordPaths paths = {0};
    json_object *record = NULL;
    bool holds = !records_list(folder, &paths) && !record_read(paths.at[0], &record);
    json_object_put(record);
    return holds;
}

/* One tree may lie inside the other. */
static TextList files_below(const char *top, const char *other) {
    TextList files = {0};
    FilePaths paths = file_tree_list(top, SKIP_HIDDEN_FOLDERS);
    EACH(path, paths) {
        if (!fs_below(top, other) || !fs_below(other, *path))
            PUSH(files, fs_below(top, *path));
    }
    return files;
}

static void compare_folders(Base *base) {
    base->files = files_below(base->top, base->old_top);
    EACH(path, base->files) {
        if (!files_are_equal(new_path(base, *path), old_path(base, *path)))
            PUSH(base->edits, ((Edit){*path, access(old_path(base, *path), F_OK) == 0, true}));
    }
    TextList old_files = files_below(base->old_top, base->top);
    EACH(path, old_files) {
        if (access(new_path(base, *path), F_OK) != 0)
            PUSH(base->edits, ((Edit){*path, true, false}));
    }
}

bool base_open(Base *base, const char *name, const char *root, TextList named) {
    *base = (Base){name, .top = root};
    if (!*name) {
        complain("--base needs a git revision, a folder with the old tree, or a folder of its records");
        return false;
    }
    /* A project may have a folder that is named like its branch, as `main` and `release` are. */
    if (!fs_is_folder(name) || (!strchr(name, '/') && revision_exists(name, root)))
        return revision_open(base, name, root);
    base->old_top = record_path_from(".", name);
    if (holds_records(name)) {
        base->records = base->old_top;
        return true;
    }
    if (strcmp(base->old_top, root) == 0) {
        complain("the base %s is the project itself; name a folder with its old tree", name);
        return false;
    }
    if (named.count == 0)
        compare_folders(base);
    return true;
}
