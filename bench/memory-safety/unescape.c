/* Drops the backslashes of a string in place. */
#include "inputs.h"

static void unescape(char *s) {
    char *to = s;
    while (*s) {
        if (*s == '\\' && s[1])
            s++;
        *to++ = *s++;
    }
    *to = '\0';
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    unescape(text);
    return 0;
}
