/* A pointer that walks an array is taken for an index into it. */
// levels: -O0 -O2
#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

void fill(int *a, int n, int k) {
    for (int *p = a; p < a + n;) // invariant: (p - a) >= 0
        *p++ = 7;
    if (k >= 0 && k < n)
        assert(a[k] == 7); // proved
    if (k >= 0 && k <= n)
        assert(a[k] == 7); // refuted
}

void fill_backwards(short *a, int n, int k) {
    if (k < 0 || k >= n)
        return;
    short *p = a + n;
    while (p != a)
        *--p = 1;
    assert(a[k] == 1); // proved
}

void walk_the_parameter(char *text, int n) {
    if (n < 1)
        return;
    while (n-- > 0)
        *text++ = 'x';
    assert(text[-1] == 'x'); // proved
    assert(text[0] == 'x');  // refuted
}

void read_an_input(const int *p, int n) {
    for (; n > 0; n--, p++)
        assert(*p != 1234); // refuted
}

void allocated(int n, int k) {
    if (k < 0 || k >= n)
        return;
    long *a = malloc(n * sizeof *a);
    if (!a)
        return;
    for (long *p = a; p < a + n; p++)
        *p = -1;
    assert(a[k] < 0); // proved
    free(a);
}

void two_pointers(int *a, int i, int j) {
    int *p = a + i;
    int *q = &a[j];
    *p = 1;
    *q = 2;
    assert(a[j] == 2);                 // proved
    assert(a[i] == 1 || i == j);       // proved
    assert(q - p == (ptrdiff_t)j - i); // proved
    assert(a[i] == 1);                 // refuted
}

/* No assert looks at the elements, so the facts stay with the pointers. */
size_t length(const char *text) {
    const char *start = text;
    while (*text) // invariant: text >= start
        text++;
    assert(text >= start); // proved
    return text - start;
}

void up_to_another_parameter(char *p, char *end) {
    if (p >= end)
        return;
    while (p < end)
        *p++ = 1;
    assert(p == end);   // proved
    assert(p[-1] == 1); // proved
}
