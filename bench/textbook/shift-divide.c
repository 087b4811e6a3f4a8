// Division by shifting and subtracting: quotient * divisor + remainder is the dividend, and the remainder is small.
#include <assert.h>

int unknown(void);

static int divide(int dividend, int divisor, int *remainder) {
    int scaled = divisor;
    while (scaled <= dividend)
        scaled *= 2;

    int quotient = 0;
    *remainder = dividend;
    while (scaled != divisor) {
        scaled /= 2;
        quotient *= 2;
        if (*remainder >= scaled) {
            *remainder -= scaled;
            quotient++;
        }
    }
    return quotient;
}

int main(void) {
    int a = unknown();
    if (a < 0 || a > 1000000)
        return 0;
    int b = unknown();
    if (b < 1 || b > 1000000)
        return 0;

    int r;
    int q = divide(a, b, &r);
    assert(q * b + r == a);
    assert(0 <= r && r < b);
    return 0;
}
