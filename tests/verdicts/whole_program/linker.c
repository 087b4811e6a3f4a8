/* The linker redirects calls, and adds some. */
// prove: --entry main
// build: gcc -w -Wl,--wrap=puts,--wrap=one
#include <assert.h>
#include <stdlib.h>

// program: a wrapped function of the library
int puts(const char *);
static int g;
int __wrap_puts(const char *s) {
    return g = 1;
}
int main(void) {
    puts("x");
    assert(g == 0); // fails
}

// program: a wrapped function of the program
int one(void);
int __wrap_one(void) {
    return 2;
}
int main(void) {
    assert(one() == 1); // fails
}
// file: one.c
int one(void) {
    return 1;
}

// program: a function that runs before main
// flags: -Wl,-init,early
static int g;
void early(void) {
    g = 1;
}
int main(void) {
    assert(g == 0); // fails
}
