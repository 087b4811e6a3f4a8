/* Writes a tagged line. */
#include <stddef.h>
#include <stdio.h>

void log_line(FILE *out, const char *tag) {
    char line[32];
    int n = snprintf(line, sizeof line, "[%s]", tag);
    if (n < 0)
        return;
#ifdef FIXED
    if ((size_t)n >= sizeof line)
        n = sizeof line - 1;
#endif
    line[n] = '\n'; /* BUG */
    fwrite(line, 1, (size_t)n + 1, out);
}

#ifdef DRIVER
int main(void) {
    log_line(stdout, "a-tag-of-exactly-thirty-one-chr");
}
#endif
