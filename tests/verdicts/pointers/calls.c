/* An inlined callee works on its caller's array through pointers to its elements. */
// prove: --entry main
#include <assert.h>

int unknown(void);

static void swap(int *x, int *y) {
    int t = *x;
    *x = *y;
    *y = t;
}
static void copy(int *to, const int *from, int n) {
    while (n-- > 0)
        *to++ = *from++;
}

// program: two elements
int main(void) {
    int a[4] = {1, 2, 3, 4};
    swap(&a[1], &a[3]);
    assert(a[0] == 1 && a[1] == 4 && a[3] == 2); // proved
}

// program: two arrays
int main(void) {
    int a[100], b[100];
    int n = unknown(), k = unknown();
    if (n > 100 || k < 0 || k >= n)
        return 0;
    for (int i = 0; i < n; i++)
        a[i] = unknown();
    copy(b, a, n);
    assert(b[k] == a[k]); // proved
}
