#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
static int allocate_into54(void **out, size_t size) {
    void *block = malloc(size);
    *out = block;
    return block != NULL;
}
void advance54(short **cursor) {
    *cursor += 1;
}
static unsigned step3_54(short *p, int n, int k) {
    unsigned sum = 0;
    if (n > 0) {
        int next = p[0];
        if (next >= 0 && next < (int)n)
            sum += p[next];
    }
    return sum;
}
unsigned run54(int x, int y) {
    unsigned sum = 0;
    int n1 = x < 1 ? 1 : x > 12 ? 12 : x;
    void *out1;
    if (allocate_into54(&out1, n1 * sizeof(short)) < 0)
        return 0;
    short *b1 = out1;
    for (int i = 0; i < n1; i++) {
        b1[i] = input();
    }
    short *b2 = b1;
    int n2 = n1;
    if (n2 > 1) {
        advance54(&b2);
        n2 -= 1;
    }
    sum += step3_54(b2, n2, y);
    return sum;
}
/* Planted: `allocate_into54(&out1, n1 * sizeof(short)) < 0` for `!allocate_into54(&out1, n1 * sizeof(short))` */
