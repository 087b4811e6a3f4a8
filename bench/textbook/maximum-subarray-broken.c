// Kadane's algorithm: the best sum of a run is at least every single element.
// Bug: a negative run is kept instead of being started anew.
#include <assert.h>

#define MAX 1000

int unknown(void);

int main(void) {
    int a[MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++) {
        a[i] = unknown();
        if (a[i] < -1000 || a[i] > 1000)
            return 0;
    }

    int best = a[0], ending_here = a[0];
    for (int i = 1; i < n; i++) {
        if (ending_here + a[i] < 0)
            ending_here = a[i];
        else
            ending_here += a[i];
        if (ending_here > best)
            best = ending_here;
    }

    for (int i = 0; i < n; i++)
        assert(best >= a[i]);
    return 0;
}
