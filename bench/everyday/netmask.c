/* Makes the mask of a network prefix. */
#include <stdint.h>

int netmask(int prefix, uint32_t *mask) {
    if (prefix < 0 || prefix > 32)
        return -1;
#ifdef FIXED
    *mask = prefix == 0 ? 0 : UINT32_MAX << (32 - prefix);
#else
    *mask = UINT32_MAX << (32 - prefix); /* BUG */
#endif
    return 0;
}

#ifdef DRIVER
int main(void) {
    uint32_t mask;
    netmask(0, &mask);
}
#endif
