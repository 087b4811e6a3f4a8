/* Makes a message with its payload in one block. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

struct message {
    size_t size;
    int type;
    char payload[];
};

struct message *message_new(int type, const char *payload, size_t size) {
    if (size > 65535)
        return NULL;
#ifdef FIXED
    struct message *m = malloc(sizeof *m + size);
#else
    struct message *m = malloc(sizeof m + size); /* BUG */
#endif
    if (!m)
        return NULL;
    m->size = size;
    m->type = type;                    /* FAILS */
    memcpy(m->payload, payload, size); /* FAILS */
    return m;
}

#ifdef DRIVER
int main(void) {
    free(message_new(1, "hello", 5));
}
#endif
