/* Names a log level, whatever number is given. */
#include <stddef.h>
#include <stdio.h>

static const char *const names[] = {"debug", "info", "warning", "error"};

const char *level_name(int level) {
#ifdef FIXED
    if (level < 0 || (size_t)level >= sizeof names / sizeof names[0])
#else
    if (level < 0 || (size_t)level >= sizeof names) /* BUG */
#endif
        return "unknown";
    return names[level]; /* FAILS */
}

#ifdef DRIVER
int main(void) {
    puts(level_name(4));
}
#endif
