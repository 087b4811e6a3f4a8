/* Selection sort, with a helper that swaps. */
#include "inputs.h"

static void swap(int *a, int *b) {
    int held = *a;
    *a = *b;
    *b = held;
}

static void sort(int *a, int n) {
    for (int i = 0; i < n - 1; i++) {
        int least = i;
        for (int j = i + 1; j < n; j++) {
            if (a[j] < a[least])
                least = j;
        }
        swap(&a[i], &a[least]);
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
