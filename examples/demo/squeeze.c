/* Removes the spaces from a text in place. That is safe only because the writer never overtakes the reader. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

size_t squeeze(char *text, size_t length) {
    size_t w = 0;
    for (size_t r = 0; r < length; r++)
        if (text[r] != ' ')
            text[w++] = text[r];
    assert(w <= length);
    return w;
}

int main(void) {
    char text[] = "a b  c";
    text[squeeze(text, strlen(text))] = '\0';
    puts(text);
    return 0;
}
