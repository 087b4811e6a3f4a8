/* These asserts hold, so no made-up input may refute them. */
// prove: --entry main
#include <assert.h>
#include <stdlib.h>

// program: static storage starts as zero
static struct { int a; } s;
int main(void) {
    assert(s.a == 0); // not refuted
}

// program: so does a thread's
static __thread int t;
int main(void) {
    assert(t == 0); // not refuted
}

// program: a function with no body is given another address
int g, *kept;
void get(int *);
int main(void) {
    int x;
    kept = &g;
    get(&x);
    assert(g == 0); // not refuted
}

// program: or a function that writes nothing
static int g;
static void idle(void) {
}
void run(void (*)(void));
int main(void) {
    g = 1;
    run(idle);
    assert(g == 1); // not refuted
}

// program: an indirect call may not return
static void quit(void) {
    exit(0);
}
int main(void) {
    void (*f)(void) = quit;
    int x = 1;
    f();
    assert(x == 0); // not refuted
}
