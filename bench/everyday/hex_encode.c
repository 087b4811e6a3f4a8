/* Spells bytes in hexadecimal. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

char *hex_encode(const unsigned char *data, size_t size) {
    static const char digits[] = "0123456789abcdef";
    if (size > (SIZE_MAX - 1) / 2)
        return NULL;
#ifdef FIXED
    char *text = malloc(size * 2 + 1);
#else
    char *text = malloc(size * 2); /* BUG */
#endif
    if (!text)
        return NULL;
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[data[i] >> 4];
        text[2 * i + 1] = digits[data[i] & 15];
    }
    text[size * 2] = '\0'; /* FAILS */
    return text;
}

#ifdef DRIVER
int main(void) {
    unsigned char data[] = {1, 2, 3};
    free(hex_encode(data, 3));
}
#endif
