/* GitHub's upload action computes each line's hash too, and warns of any that differs, so these must equal its own. A
 * hash is a polynomial in 37, modulo 2^64, over the next 100 UTF-16 code units from the line's start, without blanks.
 * After a colon follows a count, which tells equal hashes in one file apart. */
#include "cli/report/line_hash.h"

#include "common/fs.h"
#include "common/json_fields.h"

#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>

enum { HASHED_UNITS = 100, BASE = 37, END_OF_FILE = 0xffff };

/* Two bytes for each code unit, the high one first; NULL on failure. */
static const uint8_t *read_as_utf16(const char *path, size_t *size) {
    size_t unread;
    char *bytes = fs_read_file(path, &unread);
    if (!bytes)
        return NULL;
    size_t room = 2 * unread;
    char *units = NEW(char, room + 1);
    char *from = bytes;
    char *to = units;
    iconv_t converter = iconv_open("UTF-16BE", "UTF-8");
    bool is_open = converter != (iconv_t)-1; // NOLINT(performance-no-int-to-ptr)
    bool is_converted = is_open && iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    if (is_open)
        iconv_close(converter);
    free(bytes);
    *size = (size_t)(to - units);
    return is_converted ? (const uint8_t *)units : NULL;
}

/* Without spaces and tabs, with each kind of line end as \n, and with a mark at the end. */
static IntList significant_units(const uint8_t *bytes, size_t size) {
    IntList units = {0};
    int previous = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        int unit = bytes[i] << 8 | bytes[i + 1];
        if (unit != ' ' && unit != '\t' && !(previous == '\r' && unit == '\n'))
            PUSH(units, unit == '\r' ? '\n' : unit);
        previous = unit;
    }
    PUSH(units, END_OF_FILE);
    return units;
}

static uint64_t hash_from(IntList units, int start) {
    uint64_t hash = 0;
    for (int i = start; i < start + HASHED_UNITS; i++)
        hash = hash * BASE + (i < units.count ? (uint64_t)units.at[i] : 0);
    return hash;
}

LineHashes line_hashes_read(const char *path) {
    LineHashes hashes = {0};
    size_t size;
    const uint8_t *bytes = read_as_utf16(path, &size);
    IntList units = bytes ? significant_units(bytes, size) : (IntList){0};
    json_object *counts = json_object_new_object();
    for (int i = 0; i < units.count; i++) {
        if (i > 0 && units.at[i - 1] != '\n')
            continue;
        const char *hash = arena_format("%" PRIx64, hash_from(units, i));
        int count = json_int(json_field(counts, hash), 0) + 1;
        json_set_int(counts, hash, count);
        PUSH(hashes, arena_format("%s:%d", hash, count));
    }
    json_object_put(counts);
    return hashes;
}
