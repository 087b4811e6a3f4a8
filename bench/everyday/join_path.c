/* Joins a folder and a file name. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *join_path(const char *dir, const char *file) {
    size_t a = strlen(dir), b = strlen(file);
    if (a > 4096 || b > 255)
        return NULL;
#ifdef FIXED
    char *path = malloc(a + b + 2);
#else
    char *path = malloc(a + b + 1); /* BUG */
#endif
    if (!path)
        return NULL;
    sprintf(path, "%s/%s", dir, file); /* FAILS */
    return path;
}

#ifdef DRIVER
int main(void) {
    free(join_path("/etc", "passwd"));
}
#endif
