/* Skips blanks and a sign, and reads digits. */
#include "inputs.h"

static unsigned parse(const char *s) {
    unsigned value = 0;
    while (*s == ' ')
        s++;
    if (*s < '0') /* BUG */
        s++;
    while (*s >= '0' && *s <= '9')
        value = value * 10 + (unsigned)(*s++ - '0');
    return value;
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = malloc(size);
    if (!text)
        return 0;
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    unsigned value = parse(text);
    free(text);
    return value == 7;
}
