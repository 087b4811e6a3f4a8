/* Insertion sort. */
#include "inputs.h"

static void sort(int *a, int n) {
    for (int i = 1; i < n; i++) {
        int item = a[i];
        int j = i;
        while (j >= 0 && a[j - 1] > item) { /* BUG */
            a[j] = a[j - 1];
            j--;
        }
        a[j] = item;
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
