/* Puts negative values first and positive ones last. */
#include "inputs.h"

static void partition(int *a, int n) {
    int low = 0, next = 0, high = n;
    while (next < high) {
        int item = a[next];
        if (item < 0) {
            a[next++] = a[low];
            a[low++] = item;
        } else if (item > 0) {
            a[next] = a[high--]; /* BUG */
            a[high] = item;
        } else {
            next++;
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
    partition(items, count);
    free(items);
    return 0;
}
