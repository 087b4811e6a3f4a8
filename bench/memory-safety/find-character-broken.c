/* Finds the first place of a character. */
#include "inputs.h"

static const char *find(const char *s, char wanted) {
    while (*s != wanted) /* BUG */
        s++;
    return *s == wanted ? s : NULL;
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    const char *hit = find(text, __VERIFIER_nondet_char());
    return hit && *hit == 'a';
}
