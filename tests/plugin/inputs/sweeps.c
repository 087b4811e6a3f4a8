/* Loops with quantified facts. Those named swept_* may be tested at their exit; the others must not be. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa))

struct Row {
    int size;
    short cells[8];
};

int table[300];

APART void swept_clear(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[i] = 0;
}

APART int swept_largest(const int *a, int n) {
    int best = 0;
    for (int i = 0; i < n; i++) {
        if (a[i] > best)
            best = a[i];
    }
    return best;
}

APART void swept_backwards(unsigned char n) {
    while (n > 0) {
        table[n - 1] = 7;
        n--;
    }
}

APART void swept_field(struct Row *row, int n) {
    for (int i = 0; i < n; i++)
        row->cells[i] = (short)i;
}

/* Elements that `wanted` leaves out need not exist. */
APART void sparse(int *a, const char *wanted, int n) {
    for (int i = 0; i < n; i++) {
        if (wanted[i])
            a[i] = 0;
    }
}

/* Allocated memory changes its type when `to` is `from`. */
APART int convert(float *to, const int *from, int n) {
    int best = 0;
    for (int i = 0; i < n; i++) {
        int value = from[i];
        if (value > best)
            best = value;
        to[i] = (float)value;
    }
    return best;
}

static void convert_one(float *to, const int *from, int i) {
    to[i] = (float)from[i];
}

APART int convert_by_call(float *to, const int *from, int n) {
    int best = 0;
    for (int i = 0; i < n; i++) {
        if (from[i] > best)
            best = from[i];
        convert_one(to, from, i);
    }
    return best;
}

APART int convert_first(void *memory, int n) {
    int best = 0;
    for (int i = 0; i < n; i++) {
        int value = ((int *)memory)[i];
        if (value > best)
            best = value;
        *(float *)memory = (float)best;
    }
    return best;
}

static int *refilled(int *numbers) {
    return memcpy(numbers, (int[]){3, 9, -2, 5}, 4 * sizeof *numbers);
}

int main(void) {
    int *numbers = malloc(4 * sizeof *numbers);
    struct Row row = {0};
    swept_clear(NULL, -3);
    swept_clear(numbers, 4);
    sparse(numbers, "\1\1\0\0\0\0\0\0", 8);
    refilled(numbers);
    swept_backwards(255);
    swept_field(&row, 8);
    printf("%d %d", swept_largest(numbers, 4), swept_largest(NULL, 0));
    printf(" %d %d %d", table[254], row.cells[7], convert((float *)numbers, numbers, 4));
    printf(" %d", convert_by_call((float *)numbers, refilled(numbers), 4));
    printf(" %d\n", convert_first(refilled(numbers), 4));
    free(numbers);
    return 0;
}
