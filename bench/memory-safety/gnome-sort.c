/* Gnome sort, with a cursor. */
#include "inputs.h"

static void sort(int *first, int *end) {
    int *p = first;
    while (p < end) {
        if (p == first || p[-1] <= p[0]) {
            p++;
        } else {
            int held = p[0];
            p[0] = p[-1];
            *--p = held;
        }
    }
}

int main(void) {
    int count = __VERIFIER_nondet_int();
    if (count < 1 || count > INT_MAX / 8)
        count = 1;
    int *items = malloc(count * sizeof(int));
    if (!items)
        return 0;
    for (int i = 0; i < count; i++)
        items[i] = __VERIFIER_nondet_int();
    sort(items, items + count);
    free(items);
    return 0;
}
