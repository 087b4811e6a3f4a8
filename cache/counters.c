/* The counters file: one line of fixed length, rewritten in place under flock. Each run takes the lock once, for a
 * read and a write, and the kernel releases it if the run is killed. */
#include "cache/private.h"
#include "common/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { LINE_CAPACITY = 160, SECONDS_BETWEEN_TRIMS = 24 * 60 * 60 };

static size_t format_line(char line[LINE_CAPACITY], const CacheCounters *counters) {
    int length = snprintf(line, LINE_CAPACITY,
                          "hits=%020" PRIu64 " misses=%020" PRIu64 " bytes=%020" PRIu64 " trimmed=%020" PRIu64 "\n",
                          counters->hits, counters->misses, counters->bytes, counters->trimmed_at);
    return (size_t)length;
}

static bool parse_line(char *line, size_t length, CacheCounters *counters) {
    uint64_t *fields[] = {&counters->hits, &counters->misses, &counters->bytes, &counters->trimmed_at};
    char *cursor = line;
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        cursor = strchr(cursor, '=');
        if (!cursor)
            return false;
        *fields[i] = strtoull(cursor + 1, &cursor, 10);
    }
    char again[LINE_CAPACITY];
    return format_line(again, counters) == length && memcmp(again, line, length) == 0;
}

/* Returns false for a damaged file. An empty one has just been made. */
static bool read_counters(int descriptor, CacheCounters *counters) {
    char line[LINE_CAPACITY] = {0};
    ssize_t length = pread(descriptor, line, sizeof line - 1, 0);
    if (length > 0 && parse_line(line, (size_t)length, counters))
        return true;
    *counters = (CacheCounters){0};
    return length == 0;
}

static int open_locked(const Cache *cache, int mode, int lock) {
    char *path = fs_join(cache->folder, "holdfast.counters");
    int descriptor = open(path, mode | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    free(path);
    /* A file system without locks still gets counters, though parallel runs may lose some. */
    while (descriptor >= 0 && flock(descriptor, lock) != 0 && errno == EINTR)
        continue;
    return descriptor;
}

int cache_counters_begin(Cache *cache, CacheCounters *counters) {
    int descriptor = cache->folder ? open_locked(cache, O_RDWR, LOCK_EX) : -1;
    if (descriptor < 0) {
        if (!cache_make_folder(cache))
            return -1;
        descriptor = open_locked(cache, O_RDWR | O_CREAT, LOCK_EX);
    }
    if (descriptor < 0) {
        cache_note_write_error(cache, errno);
        return -1;
    }
    if (!read_counters(descriptor, counters) && ftruncate(descriptor, 0) == 0)
        cache_note(cache, "the cache %s had corrupt counters; they start again from zero", cache->folder);
    return descriptor;
}

void cache_counters_commit(Cache *cache, int descriptor, const CacheCounters *counters) {
    char line[LINE_CAPACITY];
    size_t length = format_line(line, counters);
    ssize_t written = fs_size_is_allowed(length) ? pwrite(descriptor, line, length, 0) : -1;
    if (written != (ssize_t)length)
        cache_note_write_error(cache, written < 0 ? errno : ENOSPC);
    close(descriptor);
}

void cache_counters_read(Cache *cache, CacheCounters *counters) {
    *counters = (CacheCounters){0};
    int descriptor = open_locked(cache, O_RDONLY, LOCK_SH);
    if (descriptor < 0) {
        if (errno != ENOENT)
            cache_note(cache, "the cache %s cannot be read (%s)", cache->folder, strerror(errno));
        return;
    }
    if (!read_counters(descriptor, counters))
        cache_note(cache, "the cache %s has corrupt counters; the next build or trim resets them", cache->folder);
    close(descriptor);
}

void cache_flush(Cache *cache) {
    CacheCounters pending = cache->pending;
    if (pending.hits == 0 && pending.misses == 0 && pending.bytes == 0)
        return;
    cache->pending = (CacheCounters){0};

    CacheCounters counters;
    int descriptor = cache_counters_begin(cache, &counters);
    if (descriptor < 0)
        return;
    counters.hits += pending.hits;
    counters.misses += pending.misses;
    counters.bytes += pending.bytes;
    cache_counters_commit(cache, descriptor, &counters);

    /* A killed run never reports what it wrote, so a growing cache is also measured afresh once a day. */
    bool estimate_is_old = (uint64_t)time(NULL) - counters.trimmed_at > SECONDS_BETWEEN_TRIMS;
    if (counters.bytes > cache->size_limit || (pending.bytes > 0 && estimate_is_old))
        cache_trim_unless_busy(cache);
}
