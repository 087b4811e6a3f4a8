// The Dutch national flag: zeros come first, then ones, then twos.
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
        if (a[i] < 0 || a[i] > 2)
            return 0;
    }

    int low = 0, mid = 0, high = n;
    while (mid < high) {
        int colour = a[mid];
        if (colour == 0) {
            a[mid++] = a[low];
            a[low++] = colour;
        } else if (colour == 1) {
            mid++;
        } else {
            a[mid] = a[--high];
            a[high] = colour;
        }
    }

    for (int i = 0; i < n; i++)
        assert(a[i] == (i < low ? 0 : i < high ? 1 : 2));
    return 0;
}
