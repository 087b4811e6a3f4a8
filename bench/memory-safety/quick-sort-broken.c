/* Recursive quicksort. */
#include "inputs.h"

static void sort(int *a, int low, int high) {
    if (low >= high)
        return;
    int pivot = a[high];
    int border = low;
    for (int i = low; i < high; i++) {
        if (a[i] < pivot) {
            int held = a[i];
            a[i] = a[border];
            a[border++] = held;
        }
    }
    a[high] = a[border];
    a[border] = pivot;
    sort(a, low, border - 1);
    sort(a, border + 1, high);
}

int main(void) {
    int count = __VERIFIER_nondet_int();
    if (count < 1 || count > INT_MAX / 8)
        count = 1;
    int *items = alloca(count * sizeof(int));
    for (int i = 0; i < count; i++)
        items[i] = __VERIFIER_nondet_int();
    sort(items, 0, count); /* BUG */
    return 0;
}
