/* Looks for one string in another. */
#include "inputs.h"

static int contains(const char *text, const char *word) {
    for (; *text; text++) {
        int k = 0;
        while (text[k] == word[k]) /* BUG */
            k++;
        if (!word[k])
            return 1;
    }
    return 0;
}

int main(void) {
    int m = __VERIFIER_nondet_int();
    if (m < 1)
        m = 1;
    char *text = malloc(m);
    if (!text)
        return 0;
    for (int i = 0; i < m - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[m - 1] = '\0';
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        n = 1;
    char *word = malloc(n);
    if (!word)
        return 0;
    for (int i = 0; i < n - 1; i++)
        word[i] = __VERIFIER_nondet_char();
    word[n - 1] = '\0';
    int found = contains(text, word);
    free(word);
    free(text);
    return found;
}
