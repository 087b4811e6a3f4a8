/* Looks up an option, which may be missing. */
#include <stddef.h>

struct option {
    int key, value;
};

static const struct option *find(const struct option *options, size_t count, int key) {
    for (size_t i = 0; i < count; i++)
        if (options[i].key == key)
            return &options[i];
    return NULL;
}

int option_value(const struct option *options, size_t count, int key) {
    const struct option *found = find(options, count, key);
#ifdef FIXED
    return found ? found->value : 0;
#else
    return found->value; /* BUG */
#endif
}

#ifdef DRIVER
int main(void) {
    struct option options[] = {{1, 5}};
    return option_value(options, 1, 2);
}
#endif
