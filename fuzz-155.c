#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
static int allocate_into155(void **out, size_t size) {
    void *block = malloc(size);
    *out = block;
    return block != NULL;
}
static unsigned step2_155(char *p, char *end, int k) {
    unsigned sum = 0;
    size_t n = end - p;
    if (n < 1)
        exit(0);
    snprintf(p, n, "%d", k);
    return sum;
}
static unsigned step3_155(char *p, int k) {
    unsigned sum = 0;
    char name3[8] = "ab";
    strncat(name3, p, 5);
    return sum;
}
unsigned run155(int x, int y) {
    unsigned sum = 0;
    size_t n1 = 4;
    void *out1;
    if (allocate_into155(&out1, n1 * sizeof(char)) < 0)
        return 0;
    char *b1 = out1;
    sum += step2_155(b1, b1 + n1, y);
    sum += step3_155(b1, x);
    return sum;
}
/* Planted: `allocate_into155(&out1, n1 * sizeof(char)) < 0` for `!allocate_into155(&out1, n1 * sizeof(char))` */
