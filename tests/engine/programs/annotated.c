/* Loops whose facts another tool would misread if they were printed as in reports. main takes each to its edge. */
#include <assert.h>

unsigned wraps(unsigned a, unsigned b) {
    unsigned x = a, y = b;
    while (y != 0) {
        x++;
        y--;
    }
    assert(x == a + b);
    return x;
}

int overflows(int a, int b) {
    int x = a, y = b;
    while (x < y) {
        x++;
        y--;
    }
    return x;
}

long overflows_long(long a, long b) {
    long x = a, y = b;
    while (x < y) {
        x++;
        y--;
    }
    return x;
}

int changes_sign(unsigned n) {
    int i = -1;
    for (unsigned k = 0; k < n && k < 100; k++)
        i++;
    return i;
}

int tests_last(int n) {
    int i = 0;
    do {
        i++;
    } while (i < n);
    return i;
}

int tests_inside(int n) {
    int i = 0;
    while (1) {
        if (i >= n)
            return i;
        i++;
    }
}

int jumps(int n) {
    int i = 0;
again:
    if (i++ < n)
        goto again;
    return i;
}

int is_called_twice(int first) {
    int i = first;
    while (i < 10)
        i++;
    return i;
}

int main(void) {
    wraps(4294967295U, 2);
    overflows(2147483640, 2147483646);
    overflows_long(9223372036854775800L, 9223372036854775806L);
    changes_sign(3);
    tests_last(3);
    tests_last(-1);
    tests_inside(3);
    jumps(3);
    return is_called_twice(0) - is_called_twice(7);
}
