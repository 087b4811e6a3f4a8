// Extended Euclid, dividing by subtraction: the result is a combination of the inputs (Bezout's identity).
// Bug: one coefficient is updated with the wrong sign.
#include <assert.h>

int unknown(void);

int main(void) {
    int a = unknown();
    if (a < 1 || a > 10000)
        return 0;
    int b = unknown();
    if (b < 1 || b > 10000)
        return 0;

    int r0 = a, s0 = 1, t0 = 0;
    int r1 = b, s1 = 0, t1 = 1;
    while (r1 != 0) {
        int q = 0, r = r0;
        while (r >= r1) {
            r -= r1;
            q++;
        }
        int s = s0 - q * s1;
        int t = t0 + q * t1;
        r0 = r1;
        r1 = r;
        s0 = s1;
        s1 = s;
        t0 = t1;
        t1 = t;
    }
    assert(r0 > 0);
    assert(a * s0 + b * t0 == r0);
    return 0;
}
