/* A String with the letters that a run read. A run may also choose its hash code, as for `Math.abs(key.hashCode())`,
 * and then the other letters must make that up. */
#include "cli/reproduce/draft.h"

#include <ctype.h>

/* Seven digits of this base reach any hash code, and so do five if the first may be any letter. */
enum { BASE = 31, MOST_DIGITS = 7, FEWEST_DIGITS = 5 };

static uint32_t hash_of(const uint16_t *letters, int length) {
    uint32_t hash = 0;
    for (int i = 0; i < length; i++)
        hash = BASE * hash + letters[i];
    return hash;
}

static void reach_hash(uint16_t *letters, const bool *is_read, int length, uint32_t wanted) {
    int first = length;
    while (first > 0 && !is_read[first - 1] && length - first < MOST_DIGITS)
        first--;
    for (int i = first; i < length; i++)
        letters[i] = length - first >= FEWEST_DIGITS ? 'A' : 0;
    uint32_t missing = wanted - hash_of(letters, length);
    for (int i = length - 1; i >= first; i--) {
        letters[i] = (uint16_t)(letters[i] + (i == first ? missing : missing % BASE));
        missing /= BASE;
    }
}

/* javac takes a Unicode escape of a line break for one, so ASCII is escaped in octal. */
static const char *spelling_of(int letter) {
    if (!isascii(letter))
        return arena_format("\\u%04x", letter);
    return arena_format(isprint(letter) && letter != '"' && letter != '\\' ? "%c" : "\\%03o", letter);
}

const char *java_literal(Draft *draft, json_object *object, int length) {
    uint16_t *letters = NEW(uint16_t, length);
    bool *is_read = NEW(bool, length);
    for (int i = 0; i < length; i++)
        letters[i] = 'a';
    json_object *cells = json_field(object, "cells");
    for (int i = 0; i < json_count(cells); i++) {
        int64_t index = java_index(json_item(cells, i));
        if (index < 0 || index >= length)
            continue;
        letters[index] = (uint16_t)number_in(json_item(cells, i), "number");
        is_read[index] = true;
        json_set_flag(json_item(cells, i), "given", true);
    }
    int64_t hash = java_field(object, ".textHash", java_field(object, ".hash", INT64_MAX));
    if (hash != INT64_MAX)
        reach_hash(letters, is_read, length, (uint32_t)hash);
    if (hash != INT64_MAX && hash_of(letters, length) != (uint32_t)hash)
        draft_give_up(draft, "no string of %d letters was found with the hash code %d", length, (int)hash);

    TextList spellings = {0};
    for (int i = 0; i < length; i++)
        PUSH(spellings, spelling_of(letters[i]));
    return arena_format("\"%s\"", texts_joined(spellings, ""));
}
