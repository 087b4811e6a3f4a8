/* Shell sort. */
#include "inputs.h"

static void sort(int *a, int n) {
    for (int gap = n / 2; gap > 0; gap /= 2) {
        for (int i = gap; i < n; i++) {
            int item = a[i];
            int j = i;
            for (; j >= gap && a[j - gap] > item; j -= gap)
                a[j] = a[j - gap];
            a[j] = item;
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
