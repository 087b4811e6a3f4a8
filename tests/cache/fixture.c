/* Numbered entries, whose content follows from their number. */
#include "tests/cache/fixture.h"

#include "common/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const uint8_t *key_of(unsigned number) {
    static uint8_t key[CACHE_KEY_SIZE];
    key[0] = (uint8_t)number;
    return key;
}

const char *entry_path(unsigned number) {
    static char path[100];
    snprintf(path, sizeof path, "cache/%02x/%062d.entry", number, 0);
    return path;
}

static char *content_of(unsigned number) {
    return alloc_format("entry %010000u", number);
}

void put(Cache *cache, unsigned number) {
    char *content = content_of(number);
    cache_put(cache, key_of(number), content, strlen(content));
    free(content);
}

bool get(Cache *cache, unsigned number) {
    size_t size;
    char *found = cache_get(cache, key_of(number), &size);
    if (!found)
        return false;
    char *content = content_of(number);
    if (size != strlen(content) || strcmp(found, content) != 0)
        abort();
    free(content);
    free(found);
    return true;
}

CacheStats current_stats(void) {
    Cache *cache = cache_open("cache", ROOMY);
    CacheStats stats;
    assert_true(cache_stats(cache, &stats));
    cache_close(cache);
    return stats;
}
