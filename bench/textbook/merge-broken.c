// Merging two sorted arrays gives a sorted array of their joint length.
// Bug: the main loop stops one element early in the second array.
#include <assert.h>

#define MAX 1000

int unknown(void);

int main(void) {
    int a[MAX], b[MAX], merged[2 * MAX];
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    int m = unknown();
    if (m < 0 || m > MAX)
        return 0;
    for (int i = 0; i < n; i++) {
        a[i] = unknown();
        if (i > 0 && a[i] < a[i - 1])
            return 0;
    }
    for (int i = 0; i < m; i++) {
        b[i] = unknown();
        if (i > 0 && b[i] < b[i - 1])
            return 0;
    }

    int i = 0, j = 0, k = 0;
    while (i < n && j < m - 1) {
        if (a[i] <= b[j])
            merged[k++] = a[i++];
        else
            merged[k++] = b[j++];
    }
    while (i < n)
        merged[k++] = a[i++];
    while (j < m)
        merged[k++] = b[j++];

    assert(k == n + m);
    for (int p = 1; p < k; p++)
        assert(merged[p - 1] <= merged[p]);
    return 0;
}
