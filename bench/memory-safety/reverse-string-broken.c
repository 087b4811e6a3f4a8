/* Reverses a string in place. */
#include "inputs.h"

static void reverse(char *s) {
    char *end = s;
    while (*end)
        end++;
    while (end - s != 1) { /* BUG */
        char held = *--end;
        *end = *s;
        *s++ = held;
    }
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    reverse(text);
    return 0;
}
