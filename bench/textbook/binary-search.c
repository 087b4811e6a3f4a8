// Binary search in a sorted array returns an index of the key, or -1 only if the key is absent.
#include <assert.h>

#define MAX 1000

int unknown(void);

static int search(const int *a, int n, int key) {
    int lo = 0, hi = n - 1;
    while (lo <= hi) {
        int mid = lo + (hi - lo) / 2;
        if (a[mid] == key)
            return mid;
        if (a[mid] < key)
            lo = mid + 1;
        else
            hi = mid - 1;
    }
    return -1;
}

int main(void) {
    int a[MAX];
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    int key = unknown();
    for (int i = 0; i < n; i++)
        a[i] = unknown();
    for (int i = 1; i < n; i++)
        if (a[i - 1] > a[i])
            return 0;

    int at = search(a, n, key);
    if (at >= 0) {
        assert(at < n && a[at] == key);
    } else {
        for (int i = 0; i < n; i++)
            assert(a[i] != key);
    }
    return 0;
}
