/* Bubble sort. */
#include "inputs.h"

static void sort(int *a, int n) {
    for (int pass = 0; pass < n; pass++) {
        for (int i = 0; i < n - pass - 1; i++) {
            if (a[i] > a[i + 1]) {
                int held = a[i];
                a[i] = a[i + 1];
                a[i + 1] = held;
            }
        }
    }
}

int main(void) {
    int count = __VERIFIER_nondet_int();
    if (count < 1 || count > INT_MAX / 8)
        count = 1;
    int *items = alloca(count * sizeof(int));
    for (int i = 0; i < count; i++)
        items[i] = __VERIFIER_nondet_int();
    sort(items, count);
    return 0;
}
