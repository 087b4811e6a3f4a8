/* Numbered entries in a cache named "cache" in the sandbox. */
#ifndef HOLDFAST_TESTS_CACHE_FIXTURE_H
#define HOLDFAST_TESTS_CACHE_FIXTURE_H

#include "cache/cache.h"
#include "tests/support/sandbox.h"

enum { ROOMY = 1 << 30, ENTRY_DISK_SIZE = 4096 };

/* The key and the path are valid until the next call. */
const uint8_t *key_of(unsigned number);
const char *entry_path(unsigned number);

void put(Cache *cache, unsigned number);

/* Whether the entry is a hit. Aborts on a hit with the wrong content, so that it can be used in a child process. */
bool get(Cache *cache, unsigned number);

CacheStats current_stats(void);

#endif
