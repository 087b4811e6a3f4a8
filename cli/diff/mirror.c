/* Builds the old tree without copying the project. It is the new tree made of links, with the old bytes where a file
 * differs, so generated headers are there too. Each folder that holds a tracked file is a real one: from inside a
 * linked folder, `#include "../a.h"` would lead back to the new tree. */
#include "cli/diff/diff.h"
#include "cli/scratch.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_folder.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *top, *folder;
    json_object *taken; /* the paths that are not to be links to the new tree */
    TextList folders;   /* each with a slash at its end, the top too */
    bool is_well;
} Mirror;

static void require(Mirror *mirror, bool succeeded, const char *path) {
    if (!succeeded && mirror->is_well)
        complain("cannot make %s for the old version: %s", path ? path : "a file", strerror(errno));
    mirror->is_well &= succeeded;
}

static void make_folders_above(Mirror *mirror, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_format("%.*s", (int)(slash - path), path);
        if (json_flag(mirror->taken, folder))
            continue;
        json_set_flag(mirror->taken, folder, true);
        PUSH(mirror->folders, arena_format("%s/", folder));
        const char *made = scratch_inside(mirror->folder, folder);
        require(mirror, made && mkdir(made, S_IRWXU) == 0, made);
    }
}

static void add_old_file(Mirror *mirror, const OldFile *file) {
    if (json_flag(mirror->taken, file->path))
        return;
    json_set_flag(mirror->taken, file->path, true);
    const char *path = file->bytes ? scratch_inside(mirror->folder, file->path) : NULL;
    if (file->bytes && file->is_link)
        require(mirror, path && symlink(arena_format("%.*s", (int)file->size, file->bytes), path) == 0, path);
    else if (file->bytes)
        require(mirror, path && fs_write_atomically(path, file->bytes, file->size), path);
}

/* A link within the tree must stay within the mirror. */
static const char *target_for(const Mirror *mirror, const char *path) {
    const char *original = arena_format("%s/%s", mirror->top, path);
    struct stat status;
    bool is_link = lstat(original, &status) == 0 && S_ISLNK(status.st_mode);
    const char *inside = is_link ? fs_below(mirror->top, record_path_from(".", original)) : NULL;
    return inside ? arena_format("%s/%s", mirror->folder, inside) : original;
}

static void link_entries(Mirror *mirror, const char *folder) {
    DIR *entries = opendir(arena_format("%s/%s", mirror->top, folder));
    for (const struct dirent *entry; entries && mirror->is_well && (entry = readdir(entries));) {
        const char *path = arena_format("%s%s", folder, entry->d_name);
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 || json_flag(mirror->taken, path))
            continue;
        const char *link = scratch_inside(mirror->folder, path);
        require(mirror, link && symlink(target_for(mirror, path), link) == 0, link);
    }
    if (entries)
        closedir(entries);
}

const char *mirror_make(const char *top, TextList tracked, OldFiles old) {
    const char *folder = scratch_file("");
    if (!folder)
        return NULL;
    Mirror mirror = {top, .taken = json_object_new_object(), .is_well = true};
    require(&mirror, mkdir(folder, S_IRWXU) == 0, folder);
    mirror.folder = record_path_from(".", folder);
    PUSH(mirror.folders, "");
    EACH(path, tracked)
        make_folders_above(&mirror, *path);
    EACH(file, old)
        make_folders_above(&mirror, file->path);
    /* Both versions are read under today's settings. */
    EACH(file, old) {
        if (strcmp(fs_base_name(file->path), "holdfast.conf") != 0)
            add_old_file(&mirror, file);
    }
    EACH(each, mirror.folders)
        link_entries(&mirror, *each);
    json_object_put(mirror.taken);
    return mirror.is_well ? mirror.folder : NULL;
}
