/* Binary search. */
#include "inputs.h"

static int search(const int *a, int n, int wanted) {
    int low = 0;
    int high = n; /* BUG */
    while (low <= high) {
        int middle = low + (high - low) / 2;
        if (a[middle] == wanted)
            return middle;
        if (a[middle] < wanted)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return -1;
}

int main(void) {
    int count = __VERIFIER_nondet_int();
    if (count < 1 || count > INT_MAX / 8)
        count = 1;
    int *items = alloca(count * sizeof(int));
    for (int i = 0; i < count; i++)
        items[i] = __VERIFIER_nondet_int();
    return search(items, count, __VERIFIER_nondet_int()) < 0;
}
