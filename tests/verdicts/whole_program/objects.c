/* An inlined callee sees a declared object through a pointer to its start, and through no other pointer. */
// prove: --entry main
#include <assert.h>

static void set(int *p, int value) {
    p[0] = value;
    p[1] = value;
}
static void set_both(int *p, int *q) {
    p[1] = 1;
    q[1] = 2;
}
static void set_bytes(unsigned char *p) {
    p[0] = 9;
    p[1] = 9;
}
static void bump(int *p) {
    ++*p;
}

// program: an array through its start
// build: holdfast-cc -O2
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set(a, 7);
    assert(a[1] == 7 && a[2] == 0); // proved
}

// program: its old value is gone
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set(a, 7);
    assert(a[1] == 0); // fails
}

// program: a scalar through its address
// build: holdfast-cc -O2
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    bump(&x);
    assert(x == 6); // proved
}

// program: its old value is gone too
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    bump(&x);
    assert(x == 5); // fails
}

// program: a pointer into the middle does not write the start
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set(a + 1, 7);
    assert(a[0] == 7); // fails
}

// program: but it writes further on
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set(a + 1, 7);
    assert(a[2] == 0); // fails
}

// program: two pointers to one array
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set_both(a, a);
    assert(a[1] == 1); // fails
}

// program: a pointer of another type has other elements
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set_bytes((unsigned char *)a);
    assert(a[1] == 9); // fails
}

// program: but it writes the array
// levels: -O0 -O2
// build: gcc
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    set_bytes((unsigned char *)a);
    assert(a[0] == 0); // fails
}
