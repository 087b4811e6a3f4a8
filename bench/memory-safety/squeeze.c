/* Removes a character from a string in place. */
#include "inputs.h"

static void squeeze(char *s, char unwanted) {
    int kept = 0;
    for (int i = 0; s[i]; i++) {
        if (s[i] != unwanted)
            s[kept++] = s[i];
    }
    s[kept] = '\0';
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    squeeze(text, __VERIFIER_nondet_char());
    return 0;
}
