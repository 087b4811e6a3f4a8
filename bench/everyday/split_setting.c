/* Cuts KEY=VALUE in two, and returns the value. */
#include <stddef.h>
#include <string.h>

char *split_setting(char *line) {
    if (line[0] == '#')
        return NULL;
    char *equals = strchr(line, '=');
#ifdef FIXED
    if (!equals)
        return NULL;
#endif
    *equals = '\0'; /* BUG */
    return equals + 1;
}

#ifdef DRIVER
int main(void) {
    char line[] = "verbose";
    split_setting(line);
}
#endif
