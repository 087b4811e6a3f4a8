/* Looks for a record's object under another name. The record is written first, so it has no digest of the object to go
 * by. But a moved object keeps its time, which is just after the record's, and its symbol table names its source. */
#include "engine/driver/moved_object.h"

#include "common/file_tree.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { LONGEST_COMPILATION_SECONDS = 300 };

static const char *file_of(json_object *record) {
    return json_text(json_field(record, "file"), "");
}

/* The record's output without the suffix that record_name.c may add: "tmp.o" for "tmp.o~2". */
static const char *object_of(json_object *record) {
    const char *output = json_text(json_field(json_field(record, "unit"), "output"), "");
    const char *number = strrchr(fs_base_name(output), '~');
    return number ? arena_format("%.*s", (int)(number - output), output) : output;
}

/* Such as .o, .lo, .pico, .os and .obj. */
static bool is_named_like_an_object(const char *path) {
    const char *suffix = strrchr(fs_base_name(path), '.');
    return suffix && (suffix[1] == 'o' || fs_has_suffix(suffix, "o")) && strcmp(suffix, ".so") != 0;
}

static bool was_written_soon_after(const char *path, struct timespec start) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    double seconds =
        difftime(status.st_mtim.tv_sec, start.tv_sec) + (double)(status.st_mtim.tv_nsec - start.tv_nsec) / 1e9;
    return seconds >= 0 && seconds <= LONGEST_COMPILATION_SECONDS;
}

static bool names_source(const char *path, const char *name) {
    size_t size;
    char *bytes = fs_read_file(path, &size);
    bool has_name = false;
    for (size_t at = 0; bytes && at < size && !has_name; at += strlen(bytes + at) + 1)
        has_name = strcmp(fs_base_name(bytes + at), name) == 0;
    free(bytes);
    return has_name;
}

/* A likely object may really come from another compilation of this source, or from another source of the same name. It
 * then has a record of its own. */
static bool has_own_record(const char *object, const char *folder, json_object *record) {
    const char *prefix = arena_format("%s-", fs_base_name(file_of(record)));
    RecordPaths paths = {0};
    records_list(folder, &paths);
    bool has_record = false;
    for (int i = 0; i < paths.count && !has_record; i++) {
        if (strncmp(fs_base_name(paths.at[i]), prefix, strlen(prefix)) != 0)
            continue;
        json_object *other;
        if (!record_read(paths.at[i], &other)) {
            const char *output = object_of(other);
            bool is_same = json_object_equal(json_field(other, "root"), json_field(record, "root")) &&
                           strcmp(file_of(other), file_of(record)) == 0 && strcmp(output, object_of(record)) == 0;
            has_record = !is_same && fs_has_suffix(object, arena_format("/%s", output + (output[0] == '/')));
        }
        json_object_put(other);
    }
    return has_record;
}

/* The project, or the compiler's own folder when the build runs outside that. */
static const char *where_to_look(const char *folder, json_object *record) {
    const char *root = record_path_from(folder, json_text(json_field(record, "root"), "."));
    const char *here = record_path_from(".", ".");
    return fs_below(root, here) ? root : here;
}

bool object_was_moved(const char *folder, const char *path, json_object *record) {
    struct stat written;
    if (stat(path, &written) != 0)
        return false;
    FilePaths files = file_tree_list(where_to_look(folder, record), SKIP_GIT_FOLDERS);
    EACH(file, files) {
        if (is_named_like_an_object(*file) && was_written_soon_after(*file, written.st_mtim) &&
            names_source(*file, fs_base_name(file_of(record))) && !has_own_record(*file, folder, record))
            return true;
    }
    return false;
}
