/* A string builder that keeps its text terminated. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

struct builder {
    char *text;
    size_t length, capacity;
};

int builder_init(struct builder *b) {
    b->length = 0;
    b->text = calloc(8, 1);
    b->capacity = b->text ? 8 : 0;
    return b->text ? 0 : -1;
}

int builder_putc(struct builder *b, char c) {
#ifdef FIXED
    if (b->length + 1 >= b->capacity) {
#else
    if (b->length >= b->capacity) { /* BUG */
#endif
        if (b->capacity > SIZE_MAX / 4)
            return -1;
        char *text = realloc(b->text, b->capacity * 2 + 2);
        if (!text)
            return -1;
        b->text = text;
        b->capacity = b->capacity * 2 + 2;
    }
    b->text[b->length++] = c;
    b->text[b->length] = '\0'; /* FAILS */
    return 0;
}

#ifdef DRIVER
int main(void) {
    struct builder b;
    builder_init(&b);
    for (int i = 0; i < 20; i++)
        builder_putc(&b, 'x');
    free(b.text);
}
#endif
