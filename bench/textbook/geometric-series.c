// A geometric series by Horner's rule: (r - 1) times the sum of n terms is r^n - 1.
#include <assert.h>

int unknown(void);

int main(void) {
    int ratio = unknown();
    if (ratio < -2 || ratio > 2)
        return 0;
    int n = unknown();
    if (n < 0 || n > 60)
        return 0;

    long long sum = 0;
    for (int i = n; i > 0; i--)
        sum = sum * ratio + 1;

    long long power = 1;
    for (int i = 0; i < n; i++)
        power *= ratio;
    assert((ratio - 1) * sum == power - 1);
    return 0;
}
