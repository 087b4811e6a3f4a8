/* Duplicates a string on the heap. */
#include "inputs.h"

static char *duplicate(const char *s) {
    size_t length = 0;
    while (s[length])
        length++;
    char *copy = malloc(length + 1);
    if (!copy)
        return NULL;
    for (size_t i = 0; i <= length; i++)
        copy[i] = s[i];
    return copy;
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    free(duplicate(text));
    return 0;
}
