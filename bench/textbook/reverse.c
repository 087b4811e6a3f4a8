// Reversing in place puts each element at the mirror image of its index.
#include <assert.h>

#define MAX 1000

int unknown(void);

static void reverse(int *first, int *last) {
    while (first < last) {
        int t = *first;
        *first++ = *last;
        *last-- = t;
    }
}

int main(void) {
    int a[MAX], original[MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        a[i] = original[i] = unknown();

    reverse(a, a + n - 1);
    int k = unknown();
    if (k < 0 || k >= n)
        return 0;
    assert(a[k] == original[n - 1 - k]);
    return 0;
}
