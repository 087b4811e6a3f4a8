/* Packs and unpacks cache entries. An entry holds its own key, so a file under the wrong name is never believed. */
#include "cache/entry.h"

#include "common/alloc.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const uint8_t magic[CACHE_ENTRY_CHECKSUM_AT] = {'H', 'F', 'C', 'E'};

static void store_number(uint8_t *place, uint32_t number) {
    uint32_t little = htole32(number);
    memcpy(place, &little, sizeof little);
}

static uint32_t load_number(const uint8_t *place) {
    uint32_t little;
    memcpy(&little, place, sizeof little);
    return le32toh(little);
}

static uint32_t checksum(CacheBytes entry) {
    return (uint32_t)crc32_z(0, entry.bytes + CACHE_ENTRY_VERSION_AT, entry.size - CACHE_ENTRY_VERSION_AT);
}

CacheBytes cache_entry_encode(const uint8_t key[CACHE_KEY_SIZE], const void *content, size_t size) {
    if (size > CACHE_ENTRY_LARGEST)
        return (CacheBytes){0};
    uLongf stream_size = compressBound(size);
    uint8_t *bytes = alloc_zeroed(CACHE_ENTRY_STREAM_AT + stream_size);
    if (compress(bytes + CACHE_ENTRY_STREAM_AT, &stream_size, content, size) != Z_OK) {
        free(bytes);
        return (CacheBytes){0};
    }

    CacheBytes entry = {bytes, CACHE_ENTRY_STREAM_AT + stream_size};
    memcpy(bytes, magic, sizeof magic);
    store_number(bytes + CACHE_ENTRY_VERSION_AT, CACHE_ENTRY_VERSION);
    memcpy(bytes + CACHE_ENTRY_KEY_AT, key, CACHE_KEY_SIZE);
    store_number(bytes + CACHE_ENTRY_SIZE_AT, (uint32_t)size);
    store_number(bytes + CACHE_ENTRY_CHECKSUM_AT, checksum(entry));
    return entry;
}

CacheEntryState cache_entry_decode(const uint8_t key[CACHE_KEY_SIZE], CacheBytes entry, CacheBytes *content) {
    CacheEntryState state = cache_entry_decode_within(key, entry, CACHE_ENTRY_LARGEST, content);
    return state == CACHE_ENTRY_OVERSIZED ? CACHE_ENTRY_CORRUPT : state;
}

CacheEntryState cache_entry_decode_within(const uint8_t key[CACHE_KEY_SIZE], CacheBytes entry, size_t largest,
                                          CacheBytes *content) {
    if (entry.size < CACHE_ENTRY_KEY_AT || memcmp(entry.bytes, magic, sizeof magic) != 0)
        return CACHE_ENTRY_CORRUPT;
    if (load_number(entry.bytes + CACHE_ENTRY_CHECKSUM_AT) != checksum(entry))
        return CACHE_ENTRY_CORRUPT;
    if (load_number(entry.bytes + CACHE_ENTRY_VERSION_AT) != CACHE_ENTRY_VERSION)
        return CACHE_ENTRY_FOREIGN;
    if (entry.size < CACHE_ENTRY_STREAM_AT || memcmp(entry.bytes + CACHE_ENTRY_KEY_AT, key, CACHE_KEY_SIZE) != 0)
        return CACHE_ENTRY_CORRUPT;
    size_t size = load_number(entry.bytes + CACHE_ENTRY_SIZE_AT);
    if (size > largest)
        return CACHE_ENTRY_OVERSIZED;

    uint8_t *bytes = alloc_zeroed(size + 1);
    uLongf unpacked = size;
    int status = uncompress(bytes, &unpacked, entry.bytes + CACHE_ENTRY_STREAM_AT, entry.size - CACHE_ENTRY_STREAM_AT);
    if (status != Z_OK || unpacked != size) {
        free(bytes);
        return CACHE_ENTRY_CORRUPT;
    }
    *content = (CacheBytes){bytes, size};
    return CACHE_ENTRY_VALID;
}
