/* Reading a file, changing it and writing it back, without losing anyone's work. */
#include "common/file_update.h"

#include "common/arena.h"
#include "common/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char *into_arena(char *owned) {
    const char *copy = arena_format("%s", owned);
    free(owned);
    return copy;
}

/* A lock on the file would go with it when it is replaced, and a lock file would litter the checkout, so the lock is on
 * the folder. Where a file system has no locks, file_update_write still notices another writer. */
static int lock_folder_of(const char *path) {
    int folder = open(into_arena(fs_parent(path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return folder;
}

FileUpdate file_update_begin(const char *path) {
    FileUpdate update = {.path = path, .target = into_arena(fs_resolve(path))};
    update.lock = lock_folder_of(update.target);
    char *bytes = fs_read_file(update.target, &update.size_before);
    update.before = bytes ? arena_copy(NULL, bytes, update.size_before + 1) : NULL;
    free(bytes);
    return update;
}

static bool has_changed(const FileUpdate *update) {
    size_t size;
    char *now = fs_read_file(update->target, &size);
    bool is_same = now && update->before ? size == update->size_before && memcmp(now, update->before, size) == 0
                                         : !now && !update->before;
    free(now);
    return !is_same;
}

const char *file_update_write(const FileUpdate *update, const char *text) {
    if (has_changed(update))
        return arena_format("%s changed meanwhile, so it is left as it is; run the command again", update->path);
    if (!fs_replace(update->target, text, strlen(text)))
        return arena_format("cannot write %s: %s", update->path, strerror(errno));
    return NULL;
}

void file_update_end(FileUpdate *update) {
    if (update->lock >= 0)
        close(update->lock);
    update->lock = -1;
}
