#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
static void *halving100(size_t size) {
    return malloc(size);
}
static struct { void *(*allocate)(size_t); } hooks100 = {malloc};
void set_hooks100(void) {
    hooks100.allocate = halving100;
}
static unsigned step2_100(unsigned char *p, size_t n, int k) {
    unsigned sum = 0;
    struct {
        int before;
        unsigned char items[6];
        int after;
    } box2 = {0};
    for (size_t i = 0; i < n && i < 6; i++) {
        unsigned char item = p[i];
        box2.items[i] = item;
    }
    sum += box2.after;
    return sum;
}
unsigned run100(int x, int y) {
    unsigned sum = 0;
    size_t n1 = (unsigned)y % 12 + 1;
    unsigned char *b1 = hooks100.allocate(n1 * sizeof(unsigned char));
    if (0)
        return 0;
    for (size_t i = 0; i < n1; i++) {
        b1[i] = input();
    }
    sum += step2_100(b1, n1, x);
    if (n1 > 1)
        memmove(b1 + 1, b1, (n1 - 1) * sizeof(unsigned char));
    return sum;
}
/* Planted: `0` for `!b1` */
