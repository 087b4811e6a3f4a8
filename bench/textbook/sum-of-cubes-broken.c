// Nicomachus's theorem: the sum of the first n cubes is the square of the sum of the first n numbers.
// Bug: the second loop leaves out the last term.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 0 || n > 1000)
        return 0;

    long long sum = 0;
    for (int i = 1; i <= n; i++)
        sum += i;

    long long cubes = 0;
    for (long long i = 1; i < n; i++)
        cubes += i * i * i;
    assert(cubes == sum * sum);
    return 0;
}
