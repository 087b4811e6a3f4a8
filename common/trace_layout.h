/* A trace file, which the engine makes and traced programs map into their memory. docs/learn.md describes it, and
 * javac-wrapper's Tracer.java repeats these numbers.
 *
 * Any number of threads and processes write one file with no lock, and may die at any moment. So nothing is appended,
 * and no write depends on an earlier read for its truth: a flag only ever goes from 0 to 1, and a row has a checksum.
 *
 *     file   TRACE_MAGIC, then probes
 *     probe  its key, its count of values, its visits and whether it passed any over, as words; then
 *            TRACE_CLASSES flags for each value; TRACE_ROWS rows
 *     row    its rank, then each value, as words
 *
 * The class of a value v >= 0 is the number of its bits, and that of a negative one is 64 plus the class of ~v. The top
 * bits of a row's hash choose its place and the rest are its rank. The highest rank keeps the place, which gives a
 * sample of the distinct rows that does not depend on their order. */
#ifndef HOLDFAST_COMMON_TRACE_LAYOUT_H
#define HOLDFAST_COMMON_TRACE_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

#define TRACE_MAGIC "holdfast-trace1\n"
/* The hash starts as this, and becomes (hash + value) * TRACE_MULTIPLIER for each value. */
#define TRACE_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

enum {
    TRACE_WORD = 8,
    TRACE_KEY_AT = 0,
    TRACE_COUNT_AT = 8,
    TRACE_VISITS_AT = 16,
    TRACE_THINNED_AT = 24,
    TRACE_FLAGS_AT = 32,
    TRACE_CLASSES = 128,
    TRACE_PLACE_BITS = 5,
    TRACE_ROWS = 1 << TRACE_PLACE_BITS,
    TRACE_MOST_VISITS = 10000, /* counting stops here, so that threads do not fight over the word */
    /* In each process, a probe notes so many visits. After that it passes over up to so many between two. */
    TRACE_FULL_VISITS = 65536,
    TRACE_LONGEST_GAP = 255,
    TRACE_MOST_VALUES = 24,
    TRACE_MOST_MEGABYTES = 256, /* of one file */
};

static inline size_t trace_rows_at(size_t count) {
    return TRACE_FLAGS_AT + count * TRACE_CLASSES;
}

static inline size_t trace_row_size(size_t count) {
    return (count + 1) * TRACE_WORD;
}

static inline size_t trace_probe_size(size_t count) {
    return trace_rows_at(count) + TRACE_ROWS * trace_row_size(count);
}

#endif
