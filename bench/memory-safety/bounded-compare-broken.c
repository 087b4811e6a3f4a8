/* Compares at most so many characters of two strings. */
#include "inputs.h"

static int compare(const char *a, const char *b, int most) {
    for (int i = 0; i < most; i++) {
        if (a[i] != b[i])
            return 1;
        if (a[i] == '\n')
            break; /* BUG */
    }
    return 0;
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
    int result = compare(first, second, __VERIFIER_nondet_int());
    free(first);
    free(second);
    return result;
}
