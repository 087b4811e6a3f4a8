/* Reads and writes cache entries. Neither takes a lock: an entry appears by rename, whole or not at all, and two
 * writers of one key write the same bytes. A file's modification time is when it was last used. */
#include "cache/entry.h"
#include "cache/private.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DISK_BLOCK = 4096 };

Cache *cache_open(const char *folder, uint64_t size_limit) {
    Cache *cache = alloc_zeroed(sizeof *cache);
    cache->folder = folder && *folder ? alloc_copy(folder) : NULL;
    cache->size_limit = size_limit;
    return cache;
}

void cache_close(Cache *cache) {
    if (!cache)
        return;
    cache_flush(cache);
    free(cache->folder);
    free(cache->problem);
    free(cache);
}

const char *cache_problem(const Cache *cache) {
    return cache->problem;
}

void cache_note(Cache *cache, const char *format, ...) {
    if (cache->problem)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *problem = alloc_vformat(format, arguments);
    va_end(arguments);
    cache->problem = alloc_printable(problem);
    free(problem);
}

void cache_note_write_error(Cache *cache, int cause) {
    const char *state = "cannot be written";
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        state = "is full";
    else if (cause == EROFS || cause == EACCES || cause == EPERM)
        state = "is read-only";
    cache_note(cache, "the cache %s %s (%s); new results are not kept", cache->folder, state, strerror(cause));
}

uint64_t cache_disk_size(uint64_t file_size) {
    return (file_size + DISK_BLOCK - 1) / DISK_BLOCK * DISK_BLOCK;
}

static bool is_empty_folder(const char *path) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    bool empty = true;
    const struct dirent *item;
    while (empty && (item = readdir(folder)))
        empty = strcmp(item->d_name, ".") == 0 || strcmp(item->d_name, "..") == 0;
    closedir(folder);
    return empty;
}

/* The tag makes backup tools skip the whole folder, so one that holds the user's own files does not get it. */
static void tag_if_empty(const char *folder) {
    static const char tag[] = "Signature: 8a477f597d28d172789f06886806bc55\n"
                              "# Holdfast keeps its cache here, and can make all of it again.\n";
    if (!is_empty_folder(folder))
        return;
    char *path = fs_join(folder, "CACHEDIR.TAG");
    fs_write_atomically(path, tag, strlen(tag));
    free(path);
}

bool cache_require_folder(Cache *cache) {
    if (!cache->folder)
        cache_note(cache, "there is no cache folder; set HOME or cache-dir");
    return cache->folder != NULL;
}

bool cache_make_folder(Cache *cache) {
    if (!cache_require_folder(cache))
        return false;
    if (!fs_make_folders(cache->folder)) {
        cache_note_write_error(cache, errno);
        return false;
    }
    tag_if_empty(cache->folder);
    return true;
}

CacheName cache_name_of(const uint8_t key[CACHE_KEY_SIZE]) {
    CacheName name = {0};
    base16_encode_update(name.hex, CACHE_KEY_SIZE, key);
    return name;
}

char *cache_path_of(const Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const char *suffix) {
    CacheName name = cache_name_of(key);
    return alloc_format("%s/%.2s/%s%s", cache->folder, name.hex, name.hex + 2, suffix);
}

static void discard(Cache *cache, const char *path) {
    cache_note(cache, "the cache %s had a corrupt entry; analysing again", cache->folder);
    unlink(path);
}

static CacheBytes read_entry(Cache *cache, const char *path, const uint8_t key[CACHE_KEY_SIZE]) {
    CacheBytes content = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0) {
        if (errno != ENOENT)
            cache_note(cache, "the cache %s cannot be read (%s); analysing again", cache->folder, strerror(errno));
        return content;
    }

    CacheBytes entry = {0};
    entry.bytes = (uint8_t *)fs_read_descriptor(descriptor, &entry.size);
    CacheEntryState state = entry.bytes ? cache_entry_decode(key, entry, &content) : CACHE_ENTRY_CORRUPT;
    if (state == CACHE_ENTRY_VALID)
        futimens(descriptor, NULL);
    else if (state == CACHE_ENTRY_CORRUPT)
        discard(cache, path);
    free(entry.bytes);
    close(descriptor);
    return content;
}

char *cache_get(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], size_t *size) {
    CacheBytes content = {0};
    if (cache->folder) {
        char *path = cache_path_of(cache, key, CACHE_ENTRY_SUFFIX);
        content = read_entry(cache, path, key);
        free(path);
    }
    if (content.bytes)
        cache->pending.hits++;
    else
        cache->pending.misses++;
    if (size)
        *size = content.size;
    return (char *)content.bytes;
}

void cache_reject(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]) {
    if (!cache->folder)
        return;
    char *path = cache_path_of(cache, key, CACHE_ENTRY_SUFFIX);
    discard(cache, path);
    free(path);
    if (cache->pending.hits > 0) {
        cache->pending.hits--;
        cache->pending.misses++;
    }
}

void cache_count_late_hit(Cache *cache) {
    if (cache->pending.misses > 0)
        cache->pending.misses--;
    cache->pending.hits++;
}

void cache_write_file(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const char *suffix, const void *bytes,
                      size_t size) {
    if (!cache_make_folder(cache))
        return;
    char *path = cache_path_of(cache, key, suffix);
    char *bucket = fs_parent(path);
    if (fs_make_folders(bucket) && fs_write_atomically(path, bytes, size))
        cache->pending.bytes += cache_disk_size(size);
    else if (errno != ENOENT) /* Otherwise `cache clear` or `rm -r` ran meanwhile, and the entry is not wanted. */
        cache_note_write_error(cache, errno);
    free(bucket);
    free(path);
}

void cache_put(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size) {
    CacheBytes entry = cache_entry_encode(key, bytes, size);
    if (entry.bytes)
        cache_write_file(cache, key, CACHE_ENTRY_SUFFIX, entry.bytes, entry.size);
    else
        cache_note(cache, "a result of %zu bytes is too large for the cache", size);
    free(entry.bytes);
}

bool cache_has_mark(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]) {
    if (!cache->folder)
        return false;
    char *path = cache_path_of(cache, key, CACHE_MARK_SUFFIX);
    bool found = utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW) == 0 || access(path, F_OK) == 0;
    free(path);
    return found;
}

void cache_put_mark(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]) {
    cache_write_file(cache, key, CACHE_MARK_SUFFIX, NULL, 0);
}
