/* Finds the last place of a character, from the end. */
#include "inputs.h"

static int find_last(const char *s, char wanted) {
    int i = 0;
    while (s[i])
        i++;
    while (i >= 0 && s[i] != wanted)
        i--;
    return i;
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
    int at = find_last(text, __VERIFIER_nondet_char());
    free(text);
    return at < 0;
}
