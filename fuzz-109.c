#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
static void *halving109(size_t size) {
    return malloc(size);
}
static struct { void *(*allocate)(size_t); } hooks109 = {halving109};
void set_hooks109(void) {
    hooks109.allocate = halving109;
}
static unsigned step3_109(int *p, int *end, int k) {
    unsigned sum = 0;
    int n = end - p;
    int low3 = 0, high3 = n;
    while (low3 < high3) {
        int middle = (low3 + high3) / 2;
        if (p[middle] < k)
            low3 = middle + 1;
        else
            high3 = middle;
    }
    return sum;
}
unsigned run109(int x, int y) {
    unsigned sum = 0;
    int n1 = y > 0 && y < 10 ? y : 3;
    int *b1 = hooks109.allocate(n1 * sizeof(int));
    if (0)
        return 0;
    for (int i = 0; i < n1; i++) {
        b1[i] = input();
    }
    int *b2 = &b1[0];
    int n2 = n1;
    sum += step3_109(b2, b2 + n2, x);
    return sum;
}
/* Planted: `0` for `!b1` */
