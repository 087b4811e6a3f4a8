/* Copies an array without its repeats. */
#include "inputs.h"

static int unique(int *out, const int *a, int n) {
    int kept = 0;
    for (int i = 0; i < n; i++) {
        int j = 0;
        while (j < kept && out[j] != a[i])
            j++;
        if (j == kept)
            out[kept++] = a[i];
    }
    return kept;
}

int main(void) {
    int count = __VERIFIER_nondet_int();
    if (count < 1 || count > INT_MAX / 8)
        count = 1;
    int *items = alloca(count * sizeof(int));
    for (int i = 0; i < count; i++)
        items[i] = __VERIFIER_nondet_int();
    int *out = alloca(count * sizeof(int));
    out[0] = 0;
    return unique(out, items, count) == 1;
}
