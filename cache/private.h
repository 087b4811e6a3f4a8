/* What the cache's source files share. On disk the cache is
 *
 *     FOLDER/CACHEDIR.TAG
 *     FOLDER/holdfast.counters, and holdfast.remote-counters once a remote cache was used
 *     FOLDER/ab/<the key's other 62 hex digits>.entry, .mark, or either followed by .tmp-XXX while it is written
 */
#ifndef HOLDFAST_CACHE_PRIVATE_H
#define HOLDFAST_CACHE_PRIVATE_H

#include "cache/cache.h"

#define CACHE_ENTRY_SUFFIX ".entry"
#define CACHE_MARK_SUFFIX ".mark"

typedef struct {
    uint64_t hits;
    uint64_t misses;
    uint64_t bytes;      /* An estimate, which each trim corrects. */
    uint64_t trimmed_at; /* Seconds since the epoch. */
} CacheCounters;

struct Cache {
    char *folder; /* NULL for a user with no home. */
    uint64_t size_limit;
    CacheCounters pending; /* This run's share, not yet on disk. */
    CacheRemoteCounters pending_remote;
    char *problem;
};

typedef struct {
    char hex[2 * CACHE_KEY_SIZE + 1];
} CacheName;

CacheName cache_name_of(const uint8_t key[CACHE_KEY_SIZE]);
char *cache_path_of(const Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const char *suffix);
void cache_write_file(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const char *suffix, const void *bytes,
                      size_t size);

/* Only the first problem is kept. */
void cache_note(Cache *cache, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cache_note_write_error(Cache *cache, int cause);

/* Each notes the problem when it returns false. */
bool cache_require_folder(Cache *cache);
bool cache_make_folder(Cache *cache);

uint64_t cache_disk_size(uint64_t file_size);

/* Trims, unless another process is doing so: a build never waits for upkeep. */
void cache_trim_unless_busy(Cache *cache);

/* Locks and reads the counters. Returns a descriptor for cache_counters_commit, or -1 after noting the problem. */
int cache_counters_begin(Cache *cache, CacheCounters *counters);
void cache_counters_commit(Cache *cache, int descriptor, const CacheCounters *counters);

/* Reads them without writing anything; zeroes when there are none. */
void cache_counters_read(Cache *cache, CacheCounters *counters);
CacheRemoteCounters cache_remote_counters_read(Cache *cache);
void cache_remote_counters_clear(Cache *cache);

#endif
