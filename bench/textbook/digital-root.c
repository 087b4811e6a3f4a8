// Summing digits until one is left keeps the remainder modulo 9.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 0 || n > 1000000000)
        return 0;

    int root = n;
    while (root >= 10) {
        int sum = 0;
        for (int rest = root; rest > 0; rest /= 10)
            sum += rest % 10;
        root = sum;
    }
    assert(0 <= root && root <= 9);
    assert(root % 9 == n % 9);
    return 0;
}
