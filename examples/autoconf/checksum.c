/* Prints the Fletcher-16 checksum of its argument. The loop moves a cursor and a count in step. */
#include "config.h"

#include <stdio.h>
#include <string.h>

unsigned fletcher16(const unsigned char *bytes, size_t left) {
    unsigned low = 0;
    unsigned high = 0;
    while (left > 0) {
        low = (low + *bytes++) % 255;
        high = (high + low) % 255;
        left--;
    }
    return high << 8 | low;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: " PACKAGE_NAME " TEXT\n", stderr);
        return 2;
    }
    printf("%04x\n", fletcher16((const unsigned char *)argv[1], strlen(argv[1])));
    return 0;
}
