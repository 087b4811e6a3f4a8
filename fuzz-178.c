#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
static void *halving178(size_t size) {
    return malloc(size);
}
static struct { void *(*allocate)(size_t); } hooks178 = {halving178};
void set_hooks178(void) {
    hooks178.allocate = halving178;
}
static unsigned step3_178(unsigned char *p, size_t n, int k) {
    unsigned sum = 0;
    if (k >= 0 && k < (int)n)
        sum += p[k];
    return sum;
}
unsigned run178(int x, int y) {
    unsigned sum = 0;
    size_t n1 = 9;
    unsigned char *b1 = hooks178.allocate(n1 * sizeof(unsigned char));
    if (0)
        return 0;
    for (size_t i = 0; i < n1; i++) {
        b1[i] = input();
    }
    size_t n2 = x < 1 ? 1 : x > 12 ? 12 : x;
    unsigned char array2[n2];
    unsigned char *b2 = array2;
    for (size_t i = 0; i < n2; i++) {
        b2[i] = input();
    }
    sum += step3_178(b2, n2, x);
    return sum;
}
/* Planted: `0` for `!b1` */
