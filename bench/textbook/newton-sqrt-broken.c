// Newton's iteration in integers: the result is the floor of the square root.
// Bug: the iteration stops as soon as it moves by one.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 1 || n > 40000)
        return 0;

    int x = n;
    int y = (x + 1) / 2;
    while (x - y > 1) {
        x = y;
        y = (x + n / x) / 2;
    }
    assert(x * x <= n);
    assert(n < (x + 1) * (x + 1));
    return 0;
}
