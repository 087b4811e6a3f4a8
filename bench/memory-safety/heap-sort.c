/* Heapsort. */
#include "inputs.h"

static void sift(int *a, int root, int n) {
    while (2 * root + 1 < n) {
        int child = 2 * root + 1;
        if (child + 1 < n && a[child] < a[child + 1])
            child++;
        if (a[root] >= a[child])
            return;
        int held = a[root];
        a[root] = a[child];
        a[child] = held;
        root = child;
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
    for (int i = count / 2 - 1; i >= 0; i--)
        sift(items, i, count);
    for (int last = count - 1; last > 0; last--) {
        int held = items[0];
        items[0] = items[last];
        items[last] = held;
        sift(items, 0, last);
    }
    free(items);
    return 0;
}
