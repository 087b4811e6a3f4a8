/* Expands pairs of count and byte. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

size_t expand(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size) {
    size_t used = 0;
    for (size_t i = 0; i + 1 < in_size; i += 2) {
        size_t run = in[i];
#ifdef FIXED
        if (run > out_size - used)
#else
        if (used >= out_size) /* BUG */
#endif
            break;
        memset(out + used, in[i + 1], run); /* FAILS */
        used += run;
    }
    return used;
}

#ifdef DRIVER
int main(void) {
    uint8_t in[] = {5, 1, 5, 2}, out[8];
    expand(in, 4, out, 8);
}
#endif
