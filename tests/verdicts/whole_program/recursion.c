/* A recursion is not inlined. It is evaluated where its arguments are constants, and otherwise gets a contract. */
// prove: --entry main
#include <assert.h>

int nondet_int(void);

// program: constants
static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
int main(void) {
    int n = 40;
    assert(fibonacci(n) == 102334155); // proved
    assert(fibonacci(10) == 56);       // refuted
}

// program: a call that fails is not evaluated away
static int down(int n) {
    assert(n != 2); // refuted
    return n == 0 ? 0 : down(n - 1);
}
int main(void) {
    return down(6);
}

// program: nor is one that writes
static int calls;
static int count(int n) {
    calls++;
    return n == 0 ? 0 : count(n - 1);
}
int main(void) {
    count(3);
    assert(calls == 0); // refuted
}

// program: nor one that reads an input
static int some(int n) {
    return n == 0 ? nondet_int() : some(n - 1);
}
int main(void) {
    assert(some(3) == 0); // refuted
}

// program: a contract
static unsigned add(unsigned n, unsigned m) {
    return n == 0 ? m : add(n - 1, m + 1);
}
int main(void) {
    unsigned a = nondet_int(), b = nondet_int();
    assert(add(a, b) == a + b); // proved
    assert(add(a, 0) != 50);    // refuted
}
