/* Copies a range out of a file's image. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int read_at(const uint8_t *image, uint32_t size, uint32_t offset, uint8_t *out, uint32_t count) {
#ifdef FIXED
    if (offset > size || count > size - offset)
#else
    if (offset + count > size) /* BUG */
#endif
        return -1;
    memcpy(out, image + offset, count); /* FAILS */
    return 0;
}

#ifdef DRIVER
int main(void) {
    uint8_t *image = calloc(16, 1), out[8];
    read_at(image, 16, UINT32_MAX - 3, out, 8);
    free(image);
}
#endif
