// Finding minimum and maximum by pairs: every element lies between the two.
// Bug: with an even length the last element is never seen.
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

    int min = a[0], max = a[0];
    for (int i = 1; i + 1 < n; i += 2) {
        int small = a[i], large = a[i + 1];
        if (small > large) {
            small = a[i + 1];
            large = a[i];
        }
        if (small < min)
            min = small;
        if (large > max)
            max = large;
    }

    for (int i = 0; i < n; i++)
        assert(min <= a[i] && a[i] <= max);
    return 0;
}
