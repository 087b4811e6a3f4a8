/* Compares two strings. */
#include "inputs.h"

static int compare(const char *a, const char *b) {
    while (*a != '\0' && *a == *b) {
        a++;
        b++;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

int main(void) {
    int m = __VERIFIER_nondet_int();
    if (m < 1)
        m = 1;
    char *first = alloca(m);
    for (int i = 0; i < m - 1; i++)
        first[i] = __VERIFIER_nondet_char();
    first[m - 1] = '\0';
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        n = 1;
    char *second = alloca(n);
    for (int i = 0; i < n - 1; i++)
        second[i] = __VERIFIER_nondet_char();
    second[n - 1] = '\0';
    return compare(first, second) == 0;
}
