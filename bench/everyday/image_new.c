/* Makes a white image of the size that a file's header gives. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

uint8_t *image_new(uint32_t width, uint32_t height) {
    if (width == 0 || height == 0)
        return NULL;
#ifdef FIXED
    if (width > UINT32_MAX / height)
        return NULL;
    uint8_t *pixels = malloc((size_t)width * height);
#else
    uint8_t *pixels = malloc(width * height); /* BUG */
#endif
    if (!pixels)
        return NULL;
    for (uint32_t y = 0; y < height; y++)
        memset(pixels + (size_t)y * width, 255, width); /* FAILS */
    return pixels;
}

#ifdef DRIVER
int main(void) {
    free(image_new(65536, 65537));
}
#endif
