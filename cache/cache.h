/* A compressed store of opaque bytes, keyed by method hash. No failure is fatal: a bad entry is a miss, and the first
 * problem is kept for the caller to report. */
#ifndef HOLDFAST_CACHE_CACHE_H
#define HOLDFAST_CACHE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CACHE_KEY_SIZE = 32 };

typedef struct Cache Cache;

/* Never returns NULL, and touches the disk only when used. */
Cache *cache_open(const char *folder, uint64_t size_limit);

/* Adds this run's hits and misses to the counters, and trims if needed. Closing flushes too. */
void cache_flush(Cache *cache);
void cache_close(Cache *cache);

/* Returns malloc'd bytes with a NUL after them, or NULL for a miss. */
char *cache_get(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], size_t *size);
void cache_put(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size);

/* The entry just read proved unusable: removes it, notes the problem, and counts a miss instead of the hit. */
void cache_reject(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]);

/* An entry that was missed came from elsewhere after all: counts a hit instead of the miss. */
void cache_count_late_hit(Cache *cache);

/* The first problem, as one line without the "holdfast:" prefix, or NULL. */
const char *cache_problem(const Cache *cache);

/* A mark is an empty entry that counts as neither hit nor miss: it remembers that something was found to work. */
bool cache_has_mark(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]);
void cache_put_mark(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]);

typedef struct {
    uint64_t hits, misses, writes, errors;
} CacheRemoteCounters;

typedef struct {
    uint64_t hits;
    uint64_t misses;
    uint64_t entries;
    uint64_t bytes; /* On disk: each file counts as whole blocks. */
    CacheRemoteCounters remote;
} CacheStats;

/* These three return false when cache_problem has something to say. They touch only files that the cache names. */
bool cache_stats(Cache *cache, CacheStats *stats);

/* Removes abandoned temporary files and, if the cache is over its limit, the entries used longest ago. */
bool cache_trim(Cache *cache);

/* Removes every entry and zeroes the counters. */
bool cache_clear(Cache *cache);

#endif
