/* Repeatable pseudo-random numbers (SplitMix64): the same seed gives the same analysis on every machine. */
#ifndef HOLDFAST_ENGINE_RANDOM_H
#define HOLDFAST_ENGINE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return z ^ z >> 31;
}

static inline int random_below(Random *random, int limit) {
    return (int)((random_next(random) >> 32) * (uint64_t)limit >> 32);
}

static inline bool random_one_in(Random *random, int odds) {
    return random_below(random, odds) == 0;
}

#endif
