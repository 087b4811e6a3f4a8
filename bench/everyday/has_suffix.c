/* Tells whether a name ends with a suffix. */
#include <stddef.h>
#include <string.h>

int has_suffix(const char *name, const char *suffix) {
    size_t n = strlen(name), m = strlen(suffix);
#ifdef FIXED
    if (m > n)
        return 0;
#endif
    return memcmp(name + n - m, suffix, m) == 0; /* BUG */
}

#ifdef DRIVER
int main(void) {
    char name[] = "a";
    return has_suffix(name, ".json");
}
#endif
