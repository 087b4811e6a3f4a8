/* A function of the program may run though no call in the IR names it. */
// prove: --entry main
// build: gcc -w
#include <assert.h>
#include <stdlib.h>

// program: another file has it in a table
void check(int);
void (*table[])(int) = {check};
int main(int count, char **words) {
    check(1);
    table[count - 1](0);
}
// file: check.c
void check(int x) {
    assert(x > 0); // fails
}

// program: another file hands it to the C library
int g;
int order(const void *, const void *);
int main(void) {
    int items[2] = {0};
    qsort(items, 2, sizeof *items, order);
    assert(g == 0); // fails
}
// file: order.c
extern int g;
int order(const void *x, const void *y) {
    return g = 1;
}

// program: another file takes the address of its weak twin
__attribute__((weak)) void check(int x) {
}
void (*hook)(int) = check;
int main(void) {
    hook(0);
}
// file: check.c
void check(int x) {
    assert(x > 0); // fails
}

// program: another file has a weak reference to it
static void maybe(int) __attribute__((weakref("check")));
int main(void) {
    maybe(0);
}
// file: check.c
void check(int x) {
    assert(x > 0); // fails
}

// program: its neighbours are still decided at their calls
void ignore(int), check(int);
void (*hook)(int) = ignore;
int main(void) {
    hook(0);
    check(1);
}
// file: check.c
void ignore(int x) {
}
void check(int x) {
    assert(x > 0); // proved
}

// program: a system header calls it
#include "calls.h"
int main(void) {
    run();
}
// unseen: calls.h
#pragma GCC system_header
void check(int);
static inline void run(void) {
    check(0);
}
// file: check.c
void check(int x) {
    assert(x > 0); // fails
}

// program: a system header has a constructor
#include "starts.h"
int main(void) {
    assert(started == 0); // fails
}
// unseen: starts.h
#pragma GCC system_header
static int started;
__attribute__((constructor)) static void start(void) {
    started = 1;
}

// program: a system header has a callback
#include "order.h"
int main(void) {
    int items[2] = {0};
    qsort(items, 2, sizeof *items, order);
    assert(calls == 0); // fails
}
// unseen: order.h
#pragma GCC system_header
static int calls;
static int order(const void *x, const void *y) {
    return ++calls;
}

// program: an unseen function has the name of one in the C library
int warnings;
void warn(const char *);
int main(void) {
    warn("low");
    assert(warnings == 0); // fails
}
// unseen: warn.c
extern int warnings;
void warn(const char *text) {
    warnings++;
}
