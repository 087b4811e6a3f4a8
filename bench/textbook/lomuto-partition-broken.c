// Lomuto's partition: nothing before the pivot is greater, and everything after it is.
// Bug: the scan stops one element short.
#include <assert.h>

#define MAX 1000

int unknown(void);

static void swap(int *x, int *y) {
    int t = *x;
    *x = *y;
    *y = t;
}

static int partition(int a[], int lo, int hi) {
    int pivot = a[hi];
    int store = lo;
    for (int j = lo; j < hi - 1; j++) {
        if (a[j] <= pivot) {
            swap(&a[store], &a[j]);
            store++;
        }
    }
    swap(&a[store], &a[hi]);
    return store;
}

int main(void) {
    int a[MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        a[i] = unknown();

    int p = partition(a, 0, n - 1);
    for (int i = 0; i < p; i++)
        assert(a[i] <= a[p]);
    for (int i = p + 1; i < n; i++)
        assert(a[i] > a[p]);
    return 0;
}
