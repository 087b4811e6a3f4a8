/* Prints a string with its quotes escaped, cut to fit. */
#include <stddef.h>
#include <stdio.h>

void print_escaped(const char *text) {
    char out[16];
    size_t n = 0;
#ifdef FIXED
    for (; *text && n < sizeof out - 2; text++) {
#else
    for (; *text && n < sizeof out - 1; text++) { /* BUG */
#endif
        if (*text == '"')
            out[n++] = '\\';
        out[n++] = *text;
    }
    out[n] = '\0'; /* FAILS */
    puts(out);
}

#ifdef DRIVER
int main(void) {
    print_escaped("fourteen chars\"");
}
#endif
