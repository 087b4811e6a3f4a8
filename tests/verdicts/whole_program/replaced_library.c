/* A program may define names of the C library, which then uses those. */
// prove: --entry main
// build: gcc -w
#include <assert.h>
#include <stdlib.h>

// program: the library calls the replacement
int puts(const char *);
void *__libc_malloc(size_t);
static int calls;
void *malloc(size_t n) {
    calls++;
    return __libc_malloc(n);
}
int main(void) {
    puts("hello");
    assert(calls == 0); // fails
}

// program: also one that an assembler name makes
int puts(const char *);
void *__libc_malloc(size_t);
void *mine(size_t n) __asm__("malloc");
void *mine(size_t n) {
    assert(n < 1000); // fails
    return __libc_malloc(n);
}
int main(void) {
    puts("hello");
}

// program: so does the compiler
extern int calls;
struct {
    char bytes[100000];
} from, to;
int main(void) {
    calls = 0;
    to = from;
    assert(calls == 0); // fails
}
// file: memcpy.c
int calls;
void *memcpy(void *to, const void *from, size_t n) {
    calls++;
    return to;
}

// program: the library writes an initialised global
// arguments: -x
int getopt(int, char **, const char *);
int optind = 1;
int main(int count, char **words) {
    getopt(count, words, "x");
    assert(optind == 1); // fails
}

// program: and one without an initialiser
// arguments: -x
int getopt(int, char **, const char *);
int optopt;
int main(int count, char **words) {
    getopt(count, words, "y");
    assert(optopt == 0); // fails
}
