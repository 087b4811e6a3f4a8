/* A vector of ints. It starts as all zeros. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

struct vector {
    int *items;
    size_t count, capacity;
};

static int grow(struct vector *v) {
    if (v->capacity > SIZE_MAX / 2 / sizeof(int))
        return -1;
    size_t capacity = v->capacity ? v->capacity * 2 : 8;
#ifdef FIXED
    int *items = realloc(v->items, capacity * sizeof *items);
#else
    int *items = realloc(v->items, capacity); /* BUG */
#endif
    if (!items)
        return -1;
    v->items = items;
    v->capacity = capacity;
    return 0;
}

int vector_push(struct vector *v, int item) {
    if (v->count == v->capacity && grow(v) != 0)
        return -1;
    v->items[v->count++] = item; /* FAILS */
    return 0;
}

#ifdef DRIVER
int main(void) {
    struct vector v = {0};
    for (int i = 0; i < 20; i++)
        vector_push(&v, i);
    free(v.items);
}
#endif
