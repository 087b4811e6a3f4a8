/* Removes a line's final newline. */
#include <stddef.h>
#include <string.h>

void chomp(char *line) {
    size_t length = strlen(line);
#ifdef FIXED
    if (length > 0 && line[length - 1] == '\n')
#else
    if (line[length - 1] == '\n') /* BUG */
#endif
        line[length - 1] = '\0';
}

#ifdef DRIVER
int main(void) {
    char line[4] = "";
    chomp(line);
}
#endif
