// Insertion sort leaves the array in ascending order.
#include <assert.h>

#define MAX 1000

int unknown(void);

static void insertion_sort(int *a, int n) {
    for (int i = 1; i < n; i++) {
        int key = a[i];
        int j = i - 1;
        while (j >= 0 && a[j] > key) {
            a[j + 1] = a[j];
            j--;
        }
        a[j + 1] = key;
    }
}

int main(void) {
    int values[MAX];
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        values[i] = unknown();

    insertion_sort(values, n);
    for (int i = 0; i + 1 < n; i++)
        assert(values[i] <= values[i + 1]);
    return 0;
}
