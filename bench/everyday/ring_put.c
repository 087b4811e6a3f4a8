/* A queue of received bytes. */

#define RING_SIZE 16

static unsigned char ring[RING_SIZE];
static unsigned head, tail;

int ring_put(unsigned char byte) {
    unsigned next = head + 1;
#ifdef FIXED
    if (next >= RING_SIZE)
#else
    if (next > RING_SIZE) /* BUG */
#endif
        next = 0;
    if (next == tail)
        return -1;
    ring[head] = byte; /* FAILS */
    head = next;
    return 0;
}

int ring_get(void) {
    if (tail == head)
        return -1;
    int byte = ring[tail];
    tail = (tail + 1) % RING_SIZE;
    return byte;
}

#ifdef DRIVER
int main(void) {
    for (int i = 0; i < 40; i++) {
        ring_put(1);
        ring_get();
    }
}
#endif
