// Bubble sort leaves the array in ascending order.
#include <assert.h>

#define MAX 1000

int unknown(void);

int main(void) {
    int a[MAX];
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        a[i] = unknown();

    for (int end = n - 1; end > 0; end--) {
        for (int j = 0; j < end; j++) {
            if (a[j] > a[j + 1]) {
                int t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
    }

    for (int i = 1; i < n; i++)
        assert(a[i - 1] <= a[i]);
    return 0;
}
