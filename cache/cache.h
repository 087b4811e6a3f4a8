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

/* Adds this run's hits and misses to the counters, and trims if needed. */
void cache_flush(Cache *cache);
void cache_close(Cache *cache);

/* Returns malloc'd bytes with a NUL after them, or NULL for a miss. */
char *cache_get(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], size_t *size);
void cache_put(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size);

/* The entry just read proved unusable: removes it, notes the problem, and counts a miss instead of the hit. */
void cache_reject(Cache *cache, const uint8_t key[CACHE_KEY_SIZE]);

/* The first problem, as one line without the "holdfast:" prefix, or NULL. */
const char *cache_problem(const Cache *cache);

#endif
