#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
int allocate_into80(void **out, size_t size) {
    void *block = malloc(size);
    *out = block;
    return block != NULL;
}
unsigned run80(int x, int y) {
    unsigned sum = 0;
    int n1 = 9;
    void *out1;
    if (allocate_into80(&out1, n1 * sizeof(unsigned char)) < 0)
        return 0;
    unsigned char *b1 = out1;
    for (int i = 0; i < n1; i++) {
        b1[i] = input();
    }
    if (y >= 0 && y * 8 < 32)
        sum += 1u << y * 8;
    return sum;
}
/* Planted: `allocate_into80(&out1, n1 * sizeof(unsigned char)) < 0` for `!allocate_into80(&out1, n1 * sizeof(unsigned
 * char))` */
