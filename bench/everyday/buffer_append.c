/* A byte buffer that grows. It starts as all zeros. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct buffer {
    char *data;
    size_t length, capacity;
};

int buffer_append(struct buffer *b, const char *bytes, size_t count) {
    if (count == 0)
        return 0;
    if (count > SIZE_MAX / 4 || b->length > SIZE_MAX / 4)
        return -1;
    if (b->length + count > b->capacity) {
        size_t capacity = b->capacity ? b->capacity * 2 : 16;
#ifdef FIXED
        if (capacity < b->length + count)
            capacity = b->length + count;
#endif
        char *data = realloc(b->data, capacity);
        if (!data)
            return -1;
        b->data = data;
        b->capacity = capacity;
    }
    memcpy(b->data + b->length, bytes, count); /* BUG */
    b->length += count;
    return 0;
}

#ifdef DRIVER
int main(void) {
    struct buffer b = {0};
    buffer_append(&b, "more than sixteen bytes", 23);
    free(b.data);
}
#endif
