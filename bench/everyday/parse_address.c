/* Parses a dotted IPv4 address. */
#include <stdint.h>

int parse_address(const char *text, uint32_t *address) {
    unsigned parts[4] = {0};
    int part = 0;
    for (; *text; text++) {
        if (*text == '.') {
#ifdef FIXED
            if (++part > 3)
#else
            if (++part > 4) /* BUG */
#endif
                return -1;
        } else if (*text >= '0' && *text <= '9') {
            parts[part] = parts[part] * 10 + (unsigned)(*text - '0'); /* FAILS */
            if (parts[part] > 255)
                return -1;
        } else {
            return -1;
        }
    }
    *address = parts[0] << 24 | parts[1] << 16 | parts[2] << 8 | parts[3];
    return part == 3 ? 0 : -1;
}

#ifdef DRIVER
int main(void) {
    uint32_t address;
    parse_address("1.2.3.4.5", &address);
}
#endif
