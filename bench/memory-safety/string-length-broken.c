/* Finds a string's length with a cursor. */
#include "inputs.h"

static long length_of(const char *s) {
    const char *p = s;
    while (*p != '\0')
        p++;
    return p - s;
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = __VERIFIER_nondet_char(); /* BUG */
    return length_of(text) == 0;
}
