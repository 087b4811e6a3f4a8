/* The counters files: each is one line of fixed length, rewritten in place under flock. Each run takes the lock once,
 * for a read and a write, and the kernel releases it if the run is killed. */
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

enum { FIELD_COUNT = 4, LINE_CAPACITY = 160, SECONDS_BETWEEN_TRIMS = 24 * 60 * 60 };

/* A file's name, its labels, and where its numbers are in memory. */
typedef struct {
    const char *name;
    const char *labels[FIELD_COUNT];
    uint64_t *fields[FIELD_COUNT];
} CounterFile;

static CounterFile local_file(CacheCounters *counters) {
    return (CounterFile){"holdfast.counters",
                         {"hits", "misses", "bytes", "trimmed"},
                         {&counters->hits, &counters->misses, &counters->bytes, &counters->trimmed_at}};
}

static CounterFile remote_file(CacheRemoteCounters *counters) {
    return (CounterFile){"holdfast.remote-counters",
                         {"hits", "misses", "writes", "errors"},
                         {&counters->hits, &counters->misses, &counters->writes, &counters->errors}};
}

static size_t format_line(char line[LINE_CAPACITY], CounterFile file) {
    size_t length = 0;
    for (int i = 0; i < FIELD_COUNT; i++)
        length += (size_t)snprintf(line + length, LINE_CAPACITY - length, "%s=%020" PRIu64 "%c", file.labels[i],
                                   *file.fields[i], i + 1 < FIELD_COUNT ? ' ' : '\n');
    return length;
}

static bool parse_line(char *line, size_t length, CounterFile file) {
    char *cursor = line;
    for (int i = 0; i < FIELD_COUNT; i++) {
        cursor = strchr(cursor, '=');
        if (!cursor)
            return false;
        *file.fields[i] = strtoull(cursor + 1, &cursor, 10);
    }
    char again[LINE_CAPACITY];
    return format_line(again, file) == length && memcmp(again, line, length) == 0;
}

/* Returns false for a damaged file. An empty one has just been made. */
static bool read_counters(int descriptor, CounterFile file) {
    char line[LINE_CAPACITY] = {0};
    ssize_t length = pread(descriptor, line, sizeof line - 1, 0);
    if (length > 0 && parse_line(line, (size_t)length, file))
        return true;
    for (int i = 0; i < FIELD_COUNT; i++)
        *file.fields[i] = 0;
    return length == 0;
}

static int open_locked(const Cache *cache, CounterFile file, int mode, int lock) {
    char *path = fs_join(cache->folder, file.name);
    int descriptor = open(path, mode | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    free(path);
    /* A file system without locks still gets counters, though parallel runs may lose some. */
    while (descriptor >= 0 && flock(descriptor, lock) != 0 && errno == EINTR)
        continue;
    return descriptor;
}

static int begin(Cache *cache, CounterFile file) {
    int descriptor = cache->folder ? open_locked(cache, file, O_RDWR, LOCK_EX) : -1;
    if (descriptor < 0) {
        if (!cache_make_folder(cache))
            return -1;
        descriptor = open_locked(cache, file, O_RDWR | O_CREAT, LOCK_EX);
    }
    if (descriptor < 0) {
        cache_note_write_error(cache, errno);
        return -1;
    }
    if (!read_counters(descriptor, file) && ftruncate(descriptor, 0) == 0)
        cache_note(cache, "the cache %s had corrupt counters; they start again from zero", cache->folder);
    return descriptor;
}

static void commit(Cache *cache, int descriptor, CounterFile file) {
    char line[LINE_CAPACITY];
    size_t length = format_line(line, file);
    ssize_t written = fs_size_is_allowed(length) ? pwrite(descriptor, line, length, 0) : -1;
    if (written != (ssize_t)length)
        cache_note_write_error(cache, written < 0 ? errno : ENOSPC);
    close(descriptor);
}

static void peek(Cache *cache, CounterFile file) {
    int descriptor = open_locked(cache, file, O_RDONLY, LOCK_SH);
    if (descriptor < 0) {
        if (errno != ENOENT)
            cache_note(cache, "the cache %s cannot be read (%s)", cache->folder, strerror(errno));
        return;
    }
    if (!read_counters(descriptor, file))
        cache_note(cache, "the cache %s has corrupt counters; the next build or trim resets them", cache->folder);
    close(descriptor);
}

int cache_counters_begin(Cache *cache, CacheCounters *counters) {
    return begin(cache, local_file(counters));
}

void cache_counters_commit(Cache *cache, int descriptor, const CacheCounters *counters) {
    CacheCounters copy = *counters;
    commit(cache, descriptor, local_file(&copy));
}

void cache_counters_read(Cache *cache, CacheCounters *counters) {
    *counters = (CacheCounters){0};
    peek(cache, local_file(counters));
}

CacheRemoteCounters cache_remote_counters_read(Cache *cache) {
    CacheRemoteCounters counters = {0};
    peek(cache, remote_file(&counters));
    return counters;
}

void cache_remote_counters_clear(Cache *cache) {
    cache->pending_remote = (CacheRemoteCounters){0};
    char *path = fs_join(cache->folder, remote_file(&cache->pending_remote).name);
    unlink(path);
    free(path);
}

static void flush_remote_counters(Cache *cache) {
    CacheRemoteCounters pending = cache->pending_remote;
    if (pending.hits == 0 && pending.misses == 0 && pending.writes == 0 && pending.errors == 0)
        return;
    cache->pending_remote = (CacheRemoteCounters){0};

    CacheRemoteCounters counters;
    int descriptor = begin(cache, remote_file(&counters));
    if (descriptor < 0)
        return;
    counters.hits += pending.hits;
    counters.misses += pending.misses;
    counters.writes += pending.writes;
    counters.errors += pending.errors;
    commit(cache, descriptor, remote_file(&counters));
}

void cache_flush(Cache *cache) {
    flush_remote_counters(cache);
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
