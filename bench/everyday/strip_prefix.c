/* Drops a leading "./" in place. */
#include <stddef.h>
#include <string.h>

void strip_dot_slash(char *path) {
    size_t length = strlen(path);
    if (length < 2 || path[0] != '.' || path[1] != '/')
        return;
#ifdef FIXED
    memmove(path, path + 2, length - 1);
#else
    memcpy(path, path + 2, length - 1); /* BUG */
#endif
}

#ifdef DRIVER
int main(void) {
    char path[] = "./src/main.c";
    strip_dot_slash(path);
}
#endif
