/* Keeps the latest bytes of a log. It starts as all zeros. */
#include <stddef.h>
#include <string.h>

struct history {
    size_t at;
    char bytes[32];
};

void history_write(struct history *h, const char *data, size_t size) {
    if (size > sizeof h->bytes)
        return;
#ifdef FIXED
    size_t room = sizeof h->bytes - h->at;
    size_t first = size < room ? size : room;
    memcpy(h->bytes + h->at, data, first);
    memcpy(h->bytes, data + first, size - first);
#else
    memcpy(h->bytes + h->at, data, size); /* BUG */
#endif
    h->at = (h->at + size) % sizeof h->bytes;
}

#ifdef DRIVER
int main(void) {
    struct history h = {0};
    for (int i = 0; i < 4; i++)
        history_write(&h, "twelve bytes", 12);
}
#endif
