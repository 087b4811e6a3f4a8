/* Merges two arrays into a third. */
#include "inputs.h"

static void merge(int *out, const int *a, int m, const int *b, int n) {
    int i = 0, j = 0, k = 0;
    while (i < m || j < n) /* BUG */
        out[k++] = a[i] <= b[j] ? a[i++] : b[j++];
    while (i < m)
        out[k++] = a[i++];
    while (j < n)
        out[k++] = b[j++];
}

int main(void) {
    int m = __VERIFIER_nondet_int();
    if (m < 1 || m > INT_MAX / 8)
        m = 1;
    int *first = alloca(m * sizeof(int));
    for (int i = 0; i < m; i++)
        first[i] = __VERIFIER_nondet_int();
    int n = __VERIFIER_nondet_int();
    if (n < 1 || n > INT_MAX / 8)
        n = 1;
    int *second = alloca(n * sizeof(int));
    for (int i = 0; i < n; i++)
        second[i] = __VERIFIER_nondet_int();
    int *both = alloca((m + n) * sizeof(int));
    merge(both, first, m, second, n);
    return 0;
}
