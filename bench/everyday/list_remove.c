/* A short list of ids. It starts as all zeros. */
#include <stddef.h>

struct ids {
    size_t count;
    int items[8];
};

int ids_add(struct ids *list, int id) {
    if (list->count >= 8)
        return -1;
    list->items[list->count++] = id;
    return 0;
}

void ids_remove(struct ids *list, size_t at) {
    if (at >= list->count)
        return;
#ifdef FIXED
    for (size_t i = at; i + 1 < list->count; i++)
#else
    for (size_t i = at; i < list->count; i++) /* BUG */
#endif
        list->items[i] = list->items[i + 1]; /* FAILS */
    list->count--;
}

#ifdef DRIVER
int main(void) {
    struct ids list = {0};
    for (int i = 0; i < 8; i++)
        ids_add(&list, i);
    ids_remove(&list, 2);
}
#endif
