/* Measures, trims and clears the cache. `cache-dir` may name a folder that holds other things, so only regular files
 * with the cache's own kind of name are seen at all, and no link is followed. */
#include "cache/private.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { BUCKET_COUNT = 256, NAME_DIGITS = 2 * CACHE_KEY_SIZE - 2, SECONDS_UNTIL_ABANDONED = 60 * 60 };

typedef enum { FILE_FOREIGN, FILE_ENTRY, FILE_MARK, FILE_TEMPORARY } FileKind;

typedef struct {
    char *path;
    FileKind kind;
    uint64_t bytes;
    struct timespec used;
} CacheFile;

typedef struct {
    CacheFile *files;
    size_t count;
    size_t capacity;
    uint64_t bytes;
} Listing;

static FileKind kind_of(const char *name) {
    if (strspn(name, "0123456789abcdef") != NAME_DIGITS)
        return FILE_FOREIGN;
    const char *suffix = name + NAME_DIGITS;
    if (strcmp(suffix, CACHE_ENTRY_SUFFIX) == 0)
        return FILE_ENTRY;
    if (strcmp(suffix, CACHE_MARK_SUFFIX) == 0)
        return FILE_MARK;
    bool temporary =
        strstr(suffix, CACHE_ENTRY_SUFFIX ".tmp-") == suffix || strstr(suffix, CACHE_MARK_SUFFIX ".tmp-") == suffix;
    return temporary ? FILE_TEMPORARY : FILE_FOREIGN;
}

static void add_file(Listing *listing, CacheFile file) {
    if (listing->count == listing->capacity) {
        listing->capacity = 2 * listing->capacity + 64;
        listing->files = alloc_resize(listing->files, listing->capacity, sizeof file);
    }
    listing->files[listing->count++] = file;
    listing->bytes += file.bytes;
}

/* A file that is gone is no problem: another run may have removed it. */
static void note_read_error(Cache *cache) {
    if (errno != ENOENT)
        cache_note(cache, "the cache %s cannot be read (%s)", cache->folder, strerror(errno));
}

static void list_bucket(Cache *cache, const char *bucket, Listing *listing) {
    struct stat status;
    bool is_there = lstat(bucket, &status) == 0;
    if (is_there && !S_ISDIR(status.st_mode))
        return;
    DIR *folder = is_there ? opendir(bucket) : NULL;
    if (!folder) {
        note_read_error(cache);
        return;
    }
    const struct dirent *item;
    while ((item = readdir(folder))) {
        FileKind kind = kind_of(item->d_name);
        if (kind == FILE_FOREIGN)
            continue;
        if (fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            note_read_error(cache);
        } else if (S_ISREG(status.st_mode)) {
            uint64_t bytes = cache_disk_size((uint64_t)status.st_size);
            add_file(listing, (CacheFile){fs_join(bucket, item->d_name), kind, bytes, status.st_mtim});
        }
    }
    closedir(folder);
}

static Listing list_files(Cache *cache) {
    Listing listing = {0};
    for (unsigned number = 0; number < BUCKET_COUNT; number++) {
        char *bucket = alloc_format("%s/%02x", cache->folder, number);
        list_bucket(cache, bucket, &listing);
        free(bucket);
    }
    return listing;
}

static void free_listing(Listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->files[i].path);
    free(listing->files);
}

static void remove_file(Cache *cache, Listing *listing, const CacheFile *file) {
    if (unlink(file->path) == 0 || errno == ENOENT)
        listing->bytes -= file->bytes;
    else
        cache_note(cache, "cannot remove %s from the cache (%s)", file->path, strerror(errno));
}

static int by_last_use(const void *left, const void *right) {
    const struct timespec *first = &((const CacheFile *)left)->used;
    const struct timespec *second = &((const CacheFile *)right)->used;
    if (first->tv_sec != second->tv_sec)
        return first->tv_sec < second->tv_sec ? -1 : 1;
    return (first->tv_nsec > second->tv_nsec) - (first->tv_nsec < second->tv_nsec);
}

/* Returns the bytes that remain. */
static uint64_t evict(Cache *cache) {
    Listing listing = list_files(cache);
    time_t now = time(NULL);
    for (size_t i = 0; i < listing.count; i++) {
        const CacheFile *file = &listing.files[i];
        if (file->kind == FILE_TEMPORARY && now - file->used.tv_sec > SECONDS_UNTIL_ABANDONED)
            remove_file(cache, &listing, file);
    }

    /* Going a tenth below the limit keeps the next few compilations from each listing the cache again. */
    if (listing.files && listing.bytes > cache->size_limit) {
        uint64_t target = cache->size_limit - cache->size_limit / 10;
        qsort(listing.files, listing.count, sizeof *listing.files, by_last_use);
        for (size_t i = 0; i < listing.count && listing.bytes > target; i++)
            if (listing.files[i].kind != FILE_TEMPORARY)
                remove_file(cache, &listing, &listing.files[i]);
    }
    free_listing(&listing);
    return listing.bytes;
}

/* Returns the new estimate, which includes what other runs reported meanwhile. */
static uint64_t evict_and_count(Cache *cache) {
    CacheCounters counters;
    int descriptor = cache_counters_begin(cache, &counters);
    uint64_t estimate_before = descriptor >= 0 ? counters.bytes : 0;
    if (descriptor >= 0)
        close(descriptor);

    uint64_t remaining = evict(cache);
    descriptor = cache_counters_begin(cache, &counters);
    if (descriptor < 0)
        return remaining;
    counters.bytes = remaining + (counters.bytes > estimate_before ? counters.bytes - estimate_before : 0);
    counters.trimmed_at = (uint64_t)time(NULL);
    cache_counters_commit(cache, descriptor, &counters);
    return counters.bytes;
}

/* Returns the open folder, or -1 when there is nothing to work on. */
static int open_folder(Cache *cache) {
    if (!cache_require_folder(cache))
        return -1;
    int descriptor = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        note_read_error(cache);
    return descriptor;
}

static void trim(Cache *cache, int lock) {
    int folder = open_folder(cache);
    if (folder < 0)
        return;
    if (flock(folder, lock) == 0 || errno != EWOULDBLOCK) {
        /* Runs that found the lock taken left their excess to this one. */
        if (evict_and_count(cache) > cache->size_limit)
            evict_and_count(cache);
    }
    close(folder);
}

void cache_trim_unless_busy(Cache *cache) {
    trim(cache, LOCK_EX | LOCK_NB);
}

bool cache_trim(Cache *cache) {
    trim(cache, LOCK_EX);
    return !cache->problem;
}

bool cache_clear(Cache *cache) {
    int folder = open_folder(cache);
    if (folder < 0)
        return !cache->problem;
    close(folder);

    /* Damaged counters are about to be replaced, so they are no problem here. */
    bool had_problem = cache->problem != NULL;
    CacheCounters counters;
    int descriptor = cache_counters_begin(cache, &counters);
    if (descriptor >= 0) {
        if (!had_problem) {
            free(cache->problem);
            cache->problem = NULL;
        }
        cache_counters_commit(cache, descriptor, &(CacheCounters){0});
    }
    cache->pending = (CacheCounters){0};
    cache_remote_counters_clear(cache);

    Listing listing = list_files(cache);
    for (size_t i = 0; i < listing.count; i++)
        remove_file(cache, &listing, &listing.files[i]);
    free_listing(&listing);
    return !cache->problem;
}

bool cache_stats(Cache *cache, CacheStats *stats) {
    *stats = (CacheStats){0};
    int folder = open_folder(cache);
    if (folder < 0)
        return !cache->problem;
    close(folder);

    CacheCounters counters;
    cache_counters_read(cache, &counters);
    Listing listing = list_files(cache);
    *stats = (CacheStats){.hits = counters.hits, .misses = counters.misses, .bytes = listing.bytes};
    stats->remote = cache_remote_counters_read(cache);
    for (size_t i = 0; i < listing.count; i++)
        stats->entries += listing.files[i].kind == FILE_ENTRY;
    free_listing(&listing);
    return !cache->problem;
}
