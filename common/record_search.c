/* A record need not name its root. Its paths then start at the set's root, unless it was written under a nested root,
 * or under none: "util.c" may be today's src/util.c. So before such a source is taken for deleted, it is searched for.
 */
#include "common/record_set.h"

#include "common/file_tree.h"
#include "common/fs.h"
#include "common/sha256_hex.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_as_recorded(const RecordEntry *entry, const char *path) {
    size_t size;
    char *bytes = fs_read_file(path, &size);
    bool is_same = false;
    EACH(source, entry->sources) {
        if (bytes && strcmp(source->file, entry->file) == 0)
            is_same = strcmp(source->digest, sha256_hex(bytes, size)) == 0;
    }
    free(bytes);
    return is_same;
}

/* The file with the recorded name and text; failing that, the only one with the name, which has then been edited. */
static void find_origin(RecordEntry *entry, FilePaths files) {
    const char *ending = arena_format("/%s", entry->file);
    const char *found = NULL;
    int count = 0;
    EACH(file, files) {
        if (!fs_has_suffix(*file, ending))
            continue;
        found = *file;
        count++;
        if (is_as_recorded(entry, found)) {
            count = 1;
            break;
        }
    }
    if (count == 1)
        entry->origin = arena_format("%.*s", (int)(strlen(found) - strlen(ending)), found);
}

void record_set_search(RecordSet *set) {
    FilePaths files = {0};
    EACH(entry, set->entries) {
        if (entry->home || entry->sources.count == 0 || access(record_path_from(set->root, entry->file), F_OK) == 0)
            continue;
        if (files.count == 0)
            files = file_tree_list(set->root, SKIP_HIDDEN_FOLDERS);
        find_origin(entry, files);
    }
}
