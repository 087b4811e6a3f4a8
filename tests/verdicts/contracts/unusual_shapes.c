/* Right code that a guess at the shape of its arguments would refute. */
// prove: --effort quick
#include <stddef.h>

void rows_of_variable_length(int m, int a[4][m]) {
    if (m > 0 && m < 100)
        a[3][m - 1] = 0; // index not refuted
}

struct header {
    size_t length;
    char text[];
};

size_t header_before_the_text(const char *s) {
    return ((const struct header *)(s - sizeof(struct header)))->length; // index not refuted
}

char letter_before_the_end(const char *end) {
    return end[-1]; // index not refuted
}

void three_bytes_for_each(unsigned char *rgb, size_t count) {
    for (size_t i = 0; i < count; i++)
        rgb[3 * i + 2] = 0; // index conditional
}

struct item {
    int key, value;
};

struct pool {
    struct item *(*alloc)(struct pool *, int count);
};

int hook_that_counts_items(struct pool *pool) {
    struct item *items = pool->alloc(pool, 2);
    if (!items)
        return -1;
    items[1].value = 0; // index not refuted
    return 0;
}
