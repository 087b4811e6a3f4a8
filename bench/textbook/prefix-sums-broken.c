// Prefix sums of non-negative numbers: the sum over any range is the difference of two of them.
// Bug: the last prefix is never computed.
#include <assert.h>

#define MAX 1000

int unknown(void);

int main(void) {
    static int a[MAX], prefix[MAX + 1];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++) {
        a[i] = unknown();
        if (a[i] < 0 || a[i] > 1000)
            return 0;
    }

    prefix[0] = 0;
    for (int i = 0; i < n - 1; i++)
        prefix[i + 1] = prefix[i] + a[i];

    int from = unknown(), to = unknown();
    if (from < 0 || from > to || to > n)
        return 0;
    int sum = 0;
    for (int i = from; i < to; i++)
        sum += a[i];
    assert(sum == prefix[to] - prefix[from]);
    return 0;
}
