/* Decodes a number stored seven bits to a byte. */
#include <stdint.h>

int read_varint(const uint8_t *p, const uint8_t *end, uint32_t *out) {
    uint32_t value = 0;
    unsigned shift = 0;
    while (p < end) {
        uint8_t byte = *p++;
#ifdef FIXED
        if (shift >= 32)
            return -1;
#endif
        value |= (uint32_t)(byte & 0x7f) << shift; /* BUG */
        if (!(byte & 0x80)) {
            *out = value;
            return 0;
        }
        shift += 7;
    }
    return -1;
}

#ifdef DRIVER
int main(void) {
    uint8_t data[] = {128, 128, 128, 128, 128, 1};
    uint32_t value;
    read_varint(data, data + 6, &value);
}
#endif
