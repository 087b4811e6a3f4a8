/* A queue of bytes in a fixed buffer. */
#ifndef RING_H
#define RING_H

enum { RING_SIZE = 64 };

typedef struct {
    unsigned head, count;
    unsigned char bytes[RING_SIZE];
} Ring;

/* Each returns how many bytes it moved. */
unsigned ring_write(Ring *ring, const unsigned char *in, unsigned length);
unsigned ring_read(Ring *ring, unsigned char *out, unsigned room);

#endif
