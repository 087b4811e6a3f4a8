/* Bubble sort in both directions. */
#include "inputs.h"

static void order(int *a, int i) {
    if (a[i] > a[i + 1]) {
        int held = a[i];
        a[i] = a[i + 1];
        a[i + 1] = held;
    }
}

static void sort(int *a, int n) {
    for (int low = 0, high = n - 1; low < high; low++, high--) {
        for (int i = low; i < high; i++)
            order(a, i);
        for (int i = high - 1; i >= low; i--) /* BUG */
            order(a, i - 1);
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
    sort(items, count);
    free(items);
    return 0;
}
