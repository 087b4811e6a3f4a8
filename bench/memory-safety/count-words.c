/* Counts the words of a string. */
#include "inputs.h"

static int count_words(const char *s) {
    int words = 0;
    while (*s) {
        while (*s == ' ')
            s++;
        if (*s)
            words++;
        while (*s && *s != ' ')
            s++;
        if (*s)
            s++;
    }
    return words;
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
    int words = count_words(text);
    free(text);
    return words == 2;
}
