/* Keeps a growing array sorted as values arrive. */
#include "inputs.h"

int main(void) {
    int capacity = 2, count = 0;
    int *items = malloc(capacity * sizeof(int));
    if (!items)
        return 0;
    while (__VERIFIER_nondet_int() && count < INT_MAX / 8) {
        if (count == capacity) {
            capacity *= 2;
            int *grown = realloc(items, capacity * sizeof(int));
            if (!grown)
                break;
            items = grown;
        }
        int item = __VERIFIER_nondet_int();
        int i = count++;
        for (; i > 0 && items[i - 1] > item; i--)
            items[i] = items[i - 1];
        items[i] = item;
    }
    free(items);
    return 0;
}
