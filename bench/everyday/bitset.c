/* Counts the different numbers below a limit. */
#include <stddef.h>
#include <stdlib.h>

size_t count_distinct(const unsigned *values, size_t count, unsigned limit) {
#ifdef FIXED
    unsigned char *bits = calloc(limit / 8 + 1, 1);
#else
    unsigned char *bits = calloc(limit / 8, 1); /* BUG */
#endif
    size_t distinct = 0;
    if (!bits)
        return 0;
    for (size_t i = 0; i < count; i++) {
        unsigned v = values[i];
        if (v >= limit)
            continue;
        if (!(bits[v / 8] & 1u << v % 8)) /* FAILS */
            distinct++;
        bits[v / 8] |= 1u << v % 8;
    }
    free(bits);
    return distinct;
}

#ifdef DRIVER
int main(void) {
    unsigned values[] = {1, 17};
    count_distinct(values, 2, 20);
}
#endif
