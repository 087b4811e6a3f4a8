/* Extents that pass through unusual functions and control flow. Exits 0 when every result is right. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int zero;

struct wide {
    long parts[5];
};

int old_style(const char *, int);

int old_style(text, at) const char *text;
int at;
{ return text[at]; }

static inline __attribute__((always_inline)) int inlined(const char *text, int at) {
    return text[at];
}

static int counts_calls(const char *text, int at) {
    static int calls;
    return text[at] + ++calls;
}

static int (*volatile through_pointer)(const char *, int) = counts_calls;

static int matrix_cell(int rows, int columns, int cells[rows][columns], int row) {
    return cells[row][columns - 1];
}

static struct wide by_value(struct wide first, const long *more, int at) {
    first.parts[at] += more[at];
    return first;
}

static char *maybe_block(int wanted) {
    if (wanted)
        return calloc(wanted, 1);
    fflush(stdout);
    return NULL;
}

static void release(char **block) {
    free(*block);
}

static int with_cleanup(void) {
    __attribute__((cleanup(release))) char *first = maybe_block(4 + zero);
    char *second = maybe_block(4 + zero);
    int sum = first[3 + zero] + second[3 + zero];
    free(second);
    return sum;
}

static int computed_jumps(const char *code) {
    static void *const targets[] = {&&step, &&other, &&stop};
    char first[2] = {1, 2}, second[3] = {3, 4, 5};
    const char *p = first;
    int sum = 0;
    goto *targets[(int)*code++];
step:
    sum += *p++;
    goto *targets[(int)*code++];
other:
    p = second;
    goto *targets[(int)*code++];
stop:
    return sum;
}

static int with_nested(int at) {
    int cells[3] = {1, 2, 3};
    int *p = cells;
    int cell(int *from) {
        p++;
        return from[at] + cells[at];
    }
    int sum = cell(cells);
    return sum + p[at - 1];
}

static int is_odd(const char *text, long steps);

static __attribute__((noinline)) int is_even(const char *text, long steps) {
    return steps == 0 ? text[zero] != 0 : is_odd(text, steps - 1);
}

static __attribute__((noinline)) int is_odd(const char *text, long steps) {
    return steps == 0 ? text[zero] == 0 : is_even(text, steps - 1);
}

static int fresh_arrays(void) {
    int sum = 0;
    for (int size = 1; size < 4 + zero; size++) {
        int cells[size][size + 1];
        memset(cells, 0, sizeof cells);
        cells[size - 1][size] = size;
        sum += matrix_cell(size, size + 1, cells, size - 1);
    }
    return sum;
}

int main(void) {
    char text[] = {1, 2, 3}, code[] = {0, 0, 1, 0, 0, 0, 2};
    long more[5] = {0, 0, 0, 0, 7};
    struct wide wide = {{0, 0, 0, 0, 1}};
    int right = old_style(text, 2 + zero) == 3 && inlined(text, 1 + zero) == 2;
    right &= counts_calls(text, zero) == 2 && through_pointer(text, zero) == 3;
    right &= by_value(wide, more, 4 + zero).parts[4] == 8 && with_cleanup() == 0;
    right &= computed_jumps(code) == 15 && with_nested(2 + zero) == 9;
    right &= is_even(text, 1000) && fresh_arrays() == 6;
    return !right;
}
