/* The bytes of one cache entry. Numbers are 32 bits, little-endian.
 *
 *     "HFCE" | CRC-32 of all that follows | version | key | size before compression | zlib stream
 *
 * Every version keeps the first three fields, so that an entry of another version can be told from a damaged one. */
#ifndef HOLDFAST_CACHE_ENTRY_H
#define HOLDFAST_CACHE_ENTRY_H

#include "cache/cache.h"

enum {
    CACHE_ENTRY_VERSION = 1,
    CACHE_ENTRY_CHECKSUM_AT = 4,
    CACHE_ENTRY_VERSION_AT = 8,
    CACHE_ENTRY_KEY_AT = 12,
    CACHE_ENTRY_SIZE_AT = CACHE_ENTRY_KEY_AT + CACHE_KEY_SIZE,
    CACHE_ENTRY_STREAM_AT = CACHE_ENTRY_SIZE_AT + 4,
    CACHE_ENTRY_LARGEST = 64 << 20,
};

typedef struct {
    uint8_t *bytes;
    size_t size;
} CacheBytes;

typedef enum { CACHE_ENTRY_VALID, CACHE_ENTRY_FOREIGN, CACHE_ENTRY_CORRUPT, CACHE_ENTRY_OVERSIZED } CacheEntryState;

/* `bytes` is NULL when the content is too large. */
CacheBytes cache_entry_encode(const uint8_t key[CACHE_KEY_SIZE], const void *content, size_t size);

/* A valid entry's `content` is malloc'd, with a NUL after it. */
CacheEntryState cache_entry_decode(const uint8_t key[CACHE_KEY_SIZE], CacheBytes entry, CacheBytes *content);

/* The same for content of at most `largest` bytes. A larger entry is not unpacked. */
CacheEntryState cache_entry_decode_within(const uint8_t key[CACHE_KEY_SIZE], CacheBytes entry, size_t largest,
                                          CacheBytes *content);

#endif
