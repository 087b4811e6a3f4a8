/* Arithmetic modulo the prime 2^61 - 1, in which learners look for linear relations without growing numbers. */
#ifndef HOLDFAST_ENGINE_LEARN_FIELD_H
#define HOLDFAST_ENGINE_LEARN_FIELD_H

#include "common/wide.h"

#include <stdint.h>

#define FIELD_PRIME ((UINT64_C(1) << 61) - 1)

static inline uint64_t field_of(Wide x) {
    return (uint64_t)wide_modulo(x, FIELD_PRIME);
}

static inline uint64_t field_multiply(uint64_t x, uint64_t y) {
    return (uint64_t)((UnsignedWide)x * y % FIELD_PRIME);
}

/* x + y * z */
static inline uint64_t field_add_product(uint64_t x, uint64_t y, uint64_t z) {
    return (x + field_multiply(y, z)) % FIELD_PRIME;
}

static inline Wide field_centred(uint64_t x) {
    return x > FIELD_PRIME / 2 ? (Wide)x - FIELD_PRIME : (Wide)x;
}

typedef LIST(Wide *) Relations;

/* Small integer vectors c, with no common factor, such that matrix * c = 0. Each has a last nonzero entry of its own,
 * and otherwise uses the earliest columns that it can. `matrix` is row after row. */
Relations field_relations(const uint64_t *matrix, int rows, int columns);

#endif
