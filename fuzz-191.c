#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int input(void);
struct vector191 {
    char *data;
    long length;
    long capacity;
};
static int start191(struct vector191 *v, int k) {
    v->length = 0;
    v->capacity = (k & 3) + 1;
    v->data = malloc(v->capacity * sizeof(char));
    return v->data != NULL;
}
static unsigned method0_191(struct vector191 *v, int k) {
    if (k < 0 || k > 8 || v->capacity > 1000)
        return 1;
    while (v->length + k > v->capacity) {
        v->capacity += v->capacity + 1;
        v->data = realloc(v->data, v->capacity * sizeof(char));
        if (0)
            exit(0);
    }
    memset(v->data + v->length, 1, k * sizeof(char));
    v->length += k;
    return 1;
}
unsigned method1_191(struct vector191 *v, int k) {
    if (k < 0 || k >= (int)v->length)
        return 1;
    memmove(v->data + k, v->data + k + 1, (v->length - k - 1) * sizeof(char));
    v->length--;
    return 1;
}
unsigned run191(int x, int y) {
    unsigned sum = 0;
    struct vector191 whole, *v = &whole;
    if (!start191(v, x))
        return 0;
    for (int round = 0; round < y; round++) {
        int pick = input();
        if ((pick & 1) == 0 && !method0_191(v, input()))
            return 0;
        if ((pick & 1) == 1 && !method1_191(v, input()))
            return 0;
    }
    return sum;
}
/* Planted: `0` for `!v->data` */
