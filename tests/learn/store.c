/* A small library for `holdfast learn` to watch. */
#include <stddef.h>

struct buffer {
    size_t used, size;
};

int weight(int key);

/* Nothing here shows that a caller keeps to the table. */
int lookup(int slot) {
    static int table[64];
    return table[slot]++;
}

int scale(int amount, int parts) {
    return amount / parts;
}

/* The tests never pass a negative number, but the code allows for one. */
int clamp(int level, int off) {
    if (off == 7 || level < 0)
        return 0;
    return level;
}

void reserve(struct buffer *buffer, size_t more) {
    size_t size = buffer->size;
    buffer->used += more;
    buffer->size = size + more;
}

int total(int count) {
    int sum = 0;
    for (int key = 0; key < count; key++) {
        sum += weight(key);
    }
    return sum;
}

int checksum(const char *text, int first) {
    int sum = first;
    while (*text)
        sum += *text++;
    return sum;
}

int seldom(int offset) {
    return offset + 1;
}
