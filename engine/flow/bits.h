/* Sets of small numbers. The caller knows the size. */
#ifndef HOLDFAST_ENGINE_FLOW_BITS_H
#define HOLDFAST_ENGINE_FLOW_BITS_H

#include "common/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t *Bits;

static inline int bits_words(int size) {
    return size / 64 + 1;
}

static inline Bits bits_new(int size) {
    return NEW(uint64_t, bits_words(size));
}

static inline bool bits_has(const uint64_t *bits, int member) {
    return (bits[member / 64] >> member % 64) & 1U;
}

static inline void bits_add(Bits bits, int member) {
    bits[member / 64] |= (uint64_t)1 << member % 64;
}

static inline void bits_remove(Bits bits, int member) {
    bits[member / 64] &= ~((uint64_t)1 << member % 64);
}

static inline void bits_fill(Bits bits, int size, bool present) {
    memset(bits, present ? 0xFF : 0, sizeof *bits * (size_t)bits_words(size));
}

/* Returns whether `bits` changed. */
static inline bool bits_assign(Bits bits, const uint64_t *other, int size) {
    size_t bytes = sizeof *bits * (size_t)bits_words(size);
    bool changed = memcmp(bits, other, bytes) != 0;
    memcpy(bits, other, bytes);
    return changed;
}

static inline void bits_unite(Bits bits, const uint64_t *other, int size) {
    for (int i = 0; i < bits_words(size); i++)
        bits[i] |= other[i];
}

static inline void bits_intersect(Bits bits, const uint64_t *other, int size) {
    for (int i = 0; i < bits_words(size); i++)
        bits[i] &= other[i];
}

static inline void bits_subtract(Bits bits, const uint64_t *other, int size) {
    for (int i = 0; i < bits_words(size); i++)
        bits[i] &= ~other[i];
}

/* The least member from `from` on, or else `size`. */
static inline int bits_next(const uint64_t *bits, int from, int size) {
    for (int at = from; at < size; at += 64 - at % 64) {
        uint64_t rest = bits[at / 64] >> at % 64;
        if (rest != 0)
            return at + __builtin_ctzll(rest);
    }
    return size;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is being declared.
#define EACH_BIT(member, bits, size)                                                                                   \
    for (int member = bits_next(bits, 0, size); (member) < (size); (member) = bits_next(bits, (member) + 1, size))
// NOLINTEND(bugprone-macro-parentheses)

#endif
