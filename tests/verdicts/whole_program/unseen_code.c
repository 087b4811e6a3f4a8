/* Code outside the files reaches every public name. */
// prove: --entry main
// build: gcc -w
#include <assert.h>
#include <stdlib.h>

// program: it calls a function
void check(int x) {
    assert(x > 0); // fails
}
void run(void);
int main(void) {
    check(1);
    run();
}
// unseen: run.c
void check(int);
void run(void) {
    check(0);
}

// program: also when it is reached through a pointer
void check(int x) {
    assert(x > 0); // fails
}
void run(void);
void (*hook)(void) = run;
int main(void) {
    hook();
}
// unseen: run.c
void check(int);
void run(void) {
    check(0);
}

// program: it writes a global
int g = 1;
void run(void);
int main(void) {
    run();
    assert(g == 1); // fails
}
// unseen: run.c
extern int g;
void run(void) {
    g = 2;
}

// program: it replaces a weak function
void run(void);
__attribute__((weak)) int one(void) {
    return 1;
}
int main(void) {
    run();
    assert(one() == 1); // fails
}
// unseen: run.c
int one(void) {
    return 2;
}
void run(void) {
}

// program: dlsym finds a function by its name
// build: -rdynamic
void check(int x) {
    assert(x > 0); // fails
}
void *dlsym(void *, const char *);
int main(void) {
    ((void (*)(int))dlsym(0, "check"))(0);
}
