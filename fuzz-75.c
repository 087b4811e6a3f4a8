#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
struct slice75 {
    char *data;
    unsigned count;
};
static unsigned step2_75(struct slice75 *s, int k) {
    unsigned sum = 0;
    char *p = s->data;
    unsigned n = s->count;
    if (n < 1)
        exit(0);
    if (n > 3)
        sprintf(p, "%02x:", k & 255);
    else
        p[0] = 0;
    return sum;
}
unsigned run75(int x, int y) {
    unsigned sum = 0;
    unsigned n1 = y > 0 && y < 10 ? y : 3;
    char *old1 = malloc(1 * sizeof(char));
    if (!old1)
        return 0;
    char *b1 = realloc(old1, n1 * sizeof(char));
    if (!old1)
        return 0;
    sum += step2_75(&(struct slice75){b1, n1}, x);
    char *c3 = b1;
    while (*c3++) {
        sum++;
    }
    sum += c3[-1];
    return sum;
}
/* Planted: `!old1` for `!b1` */
