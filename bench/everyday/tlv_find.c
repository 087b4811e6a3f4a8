/* Finds a record by its tag, among records of tag, length and value. */
#include <stddef.h>
#include <stdint.h>

const uint8_t *tlv_find(const uint8_t *data, size_t size, uint8_t tag) {
    size_t at = 0;
    while (at < size) {
#ifdef FIXED
        if (size - at < 2)
            return NULL;
#endif
        size_t length = data[at + 1]; /* BUG */
        if (length > size - at - 2)
            return NULL;
        if (data[at] == tag)
            return data + at;
        at += 2 + length;
    }
    return NULL;
}

#ifdef DRIVER
int main(void) {
    uint8_t data[] = {1, 1, 9, 2};
    return tlv_find(data, sizeof data, 7) != NULL;
}
#endif
