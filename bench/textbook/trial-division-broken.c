// Factoring by trial division: the factors multiply back to the number.
// Bug: a last factor of two is dropped.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 1 || n > 1000000)
        return 0;

    int rest = n, product = 1;
    for (int d = 2; d * d <= rest; d++) {
        while (rest % d == 0) {
            rest /= d;
            product *= d;
        }
    }
    if (rest > 2)
        product *= rest;
    assert(product == n);
    return 0;
}
