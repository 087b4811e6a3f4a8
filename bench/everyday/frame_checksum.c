/* Sums a frame's bytes, without its two-byte trailer. */
#include <stddef.h>
#include <stdint.h>

unsigned frame_checksum(const uint8_t *frame, size_t size) {
    unsigned sum = 0;
#ifdef FIXED
    for (size_t i = 0; i + 2 < size; i++)
#else
    for (size_t i = 0; i < size - 2; i++) /* BUG */
#endif
        sum += frame[i]; /* FAILS */
    return sum;
}

#ifdef DRIVER
int main(void) {
    uint8_t frame[1] = {0};
    frame_checksum(frame, 1);
}
#endif
