// Russian peasant multiplication: it agrees with repeated addition.
#include <assert.h>

int unknown(void);

static int multiply(int x, int y) {
    int product = 0;
    while (y > 0) {
        if (y & 1)
            product += x;
        x += x;
        y >>= 1;
    }
    return product;
}

int main(void) {
    int a = unknown();
    if (a < -10000 || a > 10000)
        return 0;
    int b = unknown();
    if (b < 0 || b > 10000)
        return 0;

    int sum = 0;
    for (int left = b; left > 0; left--)
        sum += a;
    assert(multiply(a, b) == sum);
    return 0;
}
