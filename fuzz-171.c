#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
struct vector171 {
    short *data;
    unsigned length;
    unsigned capacity;
};
static int start171(struct vector171 *v, int k) {
    v->length = 0;
    v->capacity = 2;
    v->data = malloc(v->capacity * sizeof(short));
    return 1;
}
static unsigned method0_171(struct vector171 *v, int k) {
    if (k < 0 || k > 8 || v->capacity > 1000)
        return 1;
    while (v->length + k > v->capacity) {
        v->capacity += v->capacity + 1;
        v->data = realloc(v->data, v->capacity * sizeof(short));
        if (!v->data)
            exit(0);
    }
    memset(v->data + v->length, 1, k * sizeof(short));
    v->length += k;
    return 1;
}
static unsigned method1_171(struct vector171 *v, int k) {
    if (v->length == 0)
        return 1;
    v->length--;
    v->data[v->length] = 0;
    return 1;
}
unsigned run171(int x, int y) {
    unsigned sum = 0;
    struct vector171 *v = malloc(sizeof *v);
    if (!v)
        return 0;
    if (!start171(v, x))
        return 0;
    for (int round = 0; round < y; round++) {
        int pick = input();
        if ((pick & 1) == 0 && !method0_171(v, input()))
            return 0;
        if ((pick & 1) == 1 && !method1_171(v, input()))
            return 0;
    }
    return sum;
}
/* Planted: `1` for `v->data != NULL` */
