// After selection sort, any two elements are in order.
// Bug: candidates are compared with the first element, not the least so far.
#include <assert.h>

#define MAX 1000

int unknown(void);

int main(void) {
    int a[MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        a[i] = unknown();

    for (int i = 0; i < n - 1; i++) {
        int least = i;
        for (int j = i + 1; j < n; j++)
            if (a[j] < a[i])
                least = j;
        int t = a[i];
        a[i] = a[least];
        a[least] = t;
    }

    int p = unknown(), q = unknown();
    if (p < 0 || p > q || q >= n)
        return 0;
    assert(a[p] <= a[q]);
    return 0;
}
