/* Counting sort, of values that are first brought into a range. */
#include "inputs.h"

int main(void) {
    int count = __VERIFIER_nondet_int();
    if (count < 1 || count > INT_MAX / 8)
        count = 1;
    int *items = malloc(count * sizeof(int));
    if (!items)
        return 0;
    for (int i = 0; i < count; i++)
        items[i] = __VERIFIER_nondet_int();
    int range = __VERIFIER_nondet_int();
    int *tally = range > 0 ? calloc(range, sizeof(int)) : NULL;
    if (!tally)
        return 0;
    for (int i = 0; i < count; i++) {
        int key = items[i] % range; /* BUG */
        tally[key]++;
    }
    int filled = 0;
    for (int key = 0; key < range; key++) {
        for (int left = tally[key]; left > 0 && filled < count; left--)
            items[filled++] = key;
    }
    free(tally);
    free(items);
    return 0;
}
