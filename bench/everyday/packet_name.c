/* Prints the counted name at the start of a packet. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int print_name(const uint8_t *packet, size_t size) {
    char name[32];
    if (size < 1)
        return -1;
    size_t length = packet[0];
#ifdef FIXED
    if (length > size - 1 || length >= sizeof name)
#else
    if (length > size - 1) /* BUG */
#endif
        return -1;
    memcpy(name, packet + 1, length); /* FAILS */
    name[length] = '\0';
    return puts(name);
}

#ifdef DRIVER
int main(void) {
    uint8_t packet[64] = {40};
    print_name(packet, sizeof packet);
}
#endif
