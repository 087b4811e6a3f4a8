/* Removes trailing blanks. */
#include <string.h>

static int is_blank(char c) {
    return c == ' ' || c == '\t';
}

void trim_right(char *text) {
    char *end = text + strlen(text);
#ifdef FIXED
    while (end > text && is_blank(end[-1]))
#else
    while (is_blank(end[-1])) /* BUG */
#endif
        end--;
    *end = '\0';
}

#ifdef DRIVER
int main(void) {
    char text[] = "   ";
    trim_right(text);
}
#endif
