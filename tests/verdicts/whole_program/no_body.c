/* What a function with no body can reach. */
// prove: --entry main
#include <assert.h>
#include <stdlib.h>

// program: not a static
static int g = 1;
int get(void);
int main(void) {
    get();
    assert(g == 1); // proved
}

// program: what it is given
void get(int *);
int main(void) {
    int x = 0;
    get(&x);
    assert(x == 0); // refuted
}

// program: even as an integer
void get(long);
int main(void) {
    int x = 0;
    get((long)&x);
    assert(x == 0); // not proved
}

// program: its own globals
extern int now;
void tick(void);
int main(void) {
    now = 1;
    tick();
    assert(now == 1); // not proved
}

// program: memory that it handed out
int *get(void);
void tick(void);
int main(void) {
    int *p = get();
    *p = 1;
    tick();
    assert(*p == 1); // not proved
}

// program: the C library reaches no name but its own
int puts(const char *);
int g = 1, sync = 2;
void check(int x) {
    assert(x == 3); // proved
}
int main(void) {
    puts("hello");
    check(g + sync);
}

// program: nor does a verifier's input
int __VERIFIER_nondet_int(void);
int g = 1;
int main(void) {
    __VERIFIER_nondet_int();
    assert(g == 1); // proved
}
