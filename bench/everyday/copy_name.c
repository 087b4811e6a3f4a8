/* Copies a string to the heap. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

char *copy_name(const char *name) {
    size_t length = strlen(name);
#ifdef FIXED
    char *copy = malloc(length + 1);
#else
    char *copy = malloc(length); /* BUG */
#endif
    if (!copy)
        return NULL;
    strcpy(copy, name); /* FAILS */
    return copy;
}

#ifdef DRIVER
int main(void) {
    free(copy_name("alice"));
}
#endif
