/* Skips the spaces before a token. */
#include <stddef.h>

static const char *skip_spaces(const char *p, const char *end) {
#ifdef FIXED
    while (p < end && *p == ' ')
#else
    while (*p == ' ' && p < end) /* BUG */
#endif
        p++;
    return p;
}

int first_token(const char *text, size_t size) {
    const char *end = text + size;
    const char *p = skip_spaces(text, end);
    return p < end ? (unsigned char)*p : -1;
}

#ifdef DRIVER
int main(void) {
    char text[2] = {' ', ' '};
    first_token(text, sizeof text);
}
#endif
