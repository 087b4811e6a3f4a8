// Cube root by finite differences, with additions only: the result is the floor of the root.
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
        first += second;
        second += 6;
    }
    assert(root * root * root <= n);
    assert(n < (root + 1) * (root + 1) * (root + 1));
    return 0;
}
