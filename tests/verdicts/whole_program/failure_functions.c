/* A function that reports failures may be defined in the program. */
// prove: --entry main
#include <assert.h>
#include <stdlib.h>

// program: a verifier's, never called
void reach_error(void) {
    assert(0); // none
}
void check(int c) {
    if (!c)
        reach_error(); // proved
}
int main(void) {
    int i = 0;
    while (i < 10)
        i++;
    check(i == 10);
}

// program: a verifier's, called
void reach_error(void) {
    assert(0); // none
}
void check(int c) {
    if (!c)
        reach_error(); // refuted
}
int main(void) {
    int i = 0;
    while (i < 10)
        i++;
    check(i == 9);
}

// program: a verifier's, called through a pointer
void reach_error(void) { // unknown
    assert(0);           // none
}
int main(void) {
    void (*f)(void) = reach_error;
    f();
}

// program: a verifier's in another file, called through a pointer
void reach_error(void);
void (*handler)(void) = reach_error;
int main(void) { // unknown
    handler();
}
// file: error.c
void reach_error(void) {
    assert(0); // none
}

// program: one's own, never called
// prove: --assert-functions fatal
static int failures;
void fatal(int line) {
    failures++;
    abort();
}
void check(int c) {
    if (!c)
        fatal(7); // proved
}
int main(void) {
    int i = 0;
    while (i < 10)
        i++;
    check(i == 10);
}

// program: one's own, called
// prove: --assert-functions fatal
static int failures;
void fatal(int line) {
    failures++;
    abort();
}
void check(int c) {
    if (!c)
        fatal(7); // refuted
}
int main(void) {
    int i = 0;
    while (i < 10)
        i++;
    check(i == 9);
}

// program: what it calls is not taken for dead code
// prove: --assert-functions fatal
void undo(int x) {
    assert(x); // not proved
}
_Noreturn void fatal(void) {
    undo(0);
    exit(1);
}
int main(void) {
    fatal(); // refuted
}
