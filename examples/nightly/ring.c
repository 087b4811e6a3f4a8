/* The project that the jobs in ci/ watch over. */
#include "ring.h"

#include <assert.h>

unsigned ring_write(Ring *ring, const unsigned char *in, unsigned length) {
    unsigned written = 0;
    while (written < length && ring->count < RING_SIZE) {
        ring->bytes[(ring->head + ring->count) % RING_SIZE] = in[written];
        ring->count++;
        written++;
    }
    assert(written <= length);
    return written;
}

unsigned ring_read(Ring *ring, unsigned char *out, unsigned room) {
    unsigned wanted = ring->count < room ? ring->count : room;
    for (unsigned i = 0; i < wanted; i++)
        out[i] = ring->bytes[(ring->head + i) % RING_SIZE];
    ring->head = (ring->head + wanted) % RING_SIZE;
    ring->count -= wanted;
    return wanted;
}
