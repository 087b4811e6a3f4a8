// The first n Fibonacci numbers add up to F(n + 2) - 1.
#include <assert.h>

int unknown(void);

static long long fibonacci(int n) {
    long long a = 0, b = 1;
    for (int i = 0; i < n; i++) {
        long long next = a + b;
        a = b;
        b = next;
    }
    return a;
}

int main(void) {
    int n = unknown();
    if (n < 0 || n > 85)
        return 0;

    long long previous = 0, current = 1, sum = 0;
    for (int i = 1; i <= n; i++) {
        long long next = previous + current;
        sum += current;
        previous = current;
        current = next;
    }
    assert(sum == fibonacci(n + 2) - 1);
    return 0;
}
