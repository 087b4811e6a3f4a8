// Cube root by finite differences, with additions only: the result is the floor of the root.
// Bug: the two differences are updated in the wrong order.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 0 || n > 1000000)
        return 0;

    int root = 0, next_cube = 1, first = 7, second = 12;
    while (next_cube <= n) {
        root++;
        next_cube += first;
        second += 6;
        first += second;
    }
    assert(root * root * root <= n);
    assert(n < (root + 1) * (root + 1) * (root + 1));
    return 0;
}
