// Square root by doubling and then bisection: the result is the floor of the root.
// Bug: the bisection sends an exact root to the upper half.
#include <assert.h>

int unknown(void);

static int isqrt(int n) {
    int hi = 1;
    while (hi * hi <= n)
        hi *= 2;

    int lo = 0;
    while (hi - lo > 1) {
        int mid = lo + (hi - lo) / 2;
        if (mid * mid < n)
            lo = mid;
        else
            hi = mid;
    }
    return lo;
}

int main(void) {
    int n = unknown();
    if (n < 0 || n > 1000000)
        return 0;

    int r = isqrt(n);
    assert(r * r <= n && n < (r + 1) * (r + 1));
    return 0;
}
