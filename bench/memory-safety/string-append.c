/* Appends one string to a copy of another. */
#include "inputs.h"

static void append(char *to, const char *from) {
    while (*to)
        to++;
    while (*from)
        *to++ = *from++;
    *to = '\0';
}

int main(void) {
    int m = __VERIFIER_nondet_int();
    if (m < 1)
        m = 1;
    char *first = malloc(m);
    if (!first)
        return 0;
    for (int i = 0; i < m - 1; i++)
        first[i] = __VERIFIER_nondet_char();
    first[m - 1] = '\0';
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        n = 1;
    char *second = malloc(n);
    if (!second)
        return 0;
    for (int i = 0; i < n - 1; i++)
        second[i] = __VERIFIER_nondet_char();
    second[n - 1] = '\0';
    char *both = malloc((size_t)m + n - 1);
    if (!both)
        return 0;
    both[0] = '\0';
    append(both, first);
    append(both, second);
    free(both);
    free(second);
    free(first);
    return 0;
}
