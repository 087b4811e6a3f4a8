/* Counts the leading characters that are in a set. */
#include "inputs.h"

static int span(const char *s, const char *set) {
    int count = 0;
    for (; s[count]; count++) {
        const char *member = set;
        while (member && *member != s[count]) /* BUG */
            member++;
        if (!*member)
            break;
    }
    return count;
}

int main(void) {
    int m = __VERIFIER_nondet_int();
    if (m < 1)
        m = 1;
    char *text = alloca(m);
    for (int i = 0; i < m - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[m - 1] = '\0';
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        n = 1;
    char *set = alloca(n);
    for (int i = 0; i < n - 1; i++)
        set[i] = __VERIFIER_nondet_char();
    set[n - 1] = '\0';
    return span(text, set) == 0;
}
