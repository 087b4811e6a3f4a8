// The floor of the binary logarithm: two to that power is at most n, and more than half of n.
#include <assert.h>

int unknown(void);

static int floor_log2(int n) {
    int bits = 0;
    while (n > 1) {
        n = n / 2;
        bits++;
    }
    return bits;
}

int main(void) {
    int n = unknown();
    if (n < 1 || n > 1000000)
        return 0;

    int exponent = floor_log2(n);
    int power = 1;
    for (int i = 0; i < exponent; i++)
        power *= 2;
    assert(power <= n && n < 2 * power);
    return 0;
}
