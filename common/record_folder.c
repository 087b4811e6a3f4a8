/* The files in a record folder, and the head of each. */
#include "common/record_folder.h"

#include "common/fs.h"
#include "common/json_fields.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const char *records_default_folder(const Settings *settings, const char *root) {
    const char *chosen = settings_text(settings, "record");
    return chosen ? record_path_from(".", chosen) : record_path_from(root, PROJECT_FOLDER "/records");
}

const char *records_list(const char *folder, RecordPaths *paths) {
    DIR *listing = opendir(folder);
    if (!listing)
        return arena_format("cannot read the record folder %s: %s", folder, strerror(errno));
    const struct dirent *item;
    while ((item = readdir(listing))) {
        char *path = fs_join(folder, item->d_name);
        if (fs_has_suffix(path, ".json"))
            PUSH(*paths, arena_format("%s", path));
        free(path);
    }
    closedir(listing);
    if (paths->count == 0)
        return arena_format(
            "%s holds no records; rebuild under holdfast run, or with HOLDFAST_RECORD set to its absolute path",
            folder);
    qsort(paths->at, (size_t)paths->count, sizeof *paths->at, by_name);
    return NULL;
}

static const char *defect_of(json_object *record) {
    if (strcmp(json_text(json_field(record, "format"), ""), "holdfast-record") != 0)
        return "its format is not holdfast-record";
    if (json_int(json_field(record, "version"), 0) != RECORD_VERSION)
        return "another version of Holdfast wrote it, so record the build again";
    return json_text(json_field(record, "file"), NULL) ? NULL : "it names no file";
}

const char *record_read(const char *path, json_object **record) {
    size_t size;
    char *bytes = fs_read_file(path, &size);
    *record = NULL;
    if (!bytes)
        return arena_format("cannot read %s: %s", path, strerror(errno));
    const char *defect = NULL;
    *record = json_parse_object(bytes, size, &defect);
    free(bytes);
    defect = *record ? defect_of(*record) : defect;
    return defect ? arena_format("%s is not a usable record: %s", path, defect) : NULL;
}

const char *record_path_from(const char *folder, const char *path) {
    char *joined = fs_join(folder, path);
    char *resolved = fs_resolve(joined);
    const char *copy = arena_format("%s", resolved);
    free(resolved);
    free(joined);
    return copy;
}

const char *record_way_between(const char *from, const char *to) {
    if (strcmp(from, to) == 0)
        return ".";
    if (fs_below(from, to))
        return arena_format("%s", fs_below(from, to));
    char *parent = fs_parent(from);
    const char *rest = record_way_between(parent, to);
    free(parent);
    return strcmp(rest, ".") == 0 ? ".." : arena_format("../%s", rest);
}
