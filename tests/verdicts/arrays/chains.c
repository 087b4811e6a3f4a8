/* Facts about ranges of elements pass from loop to loop, whatever the arrays' size. */
// prove: --without accesses,contracts
#include <assert.h>

enum { SIZE = 100000 };
int next(void);

void copies(void) {
    int a[SIZE], b[SIZE], c[SIZE];
    for (int i = 0; i < SIZE; i++)
        a[i] = next();
    for (int i = 0; i < SIZE; i++)
        b[i] = a[i] + 1;
    for (int i = SIZE - 1; i >= 0; i--)
        c[SIZE - 1 - i] = b[i];
    for (int i = 0; i < SIZE; i++)
        assert(c[i] > a[SIZE - 1 - i]); // proved
}

void strides(void) {
    int a[SIZE];
    for (int i = 0; i < SIZE; i += 2)
        a[i] = 1;
    for (int i = 0; i < SIZE / 2; i++)
        a[2 * i + 1] = 2;
    for (int i = 0; i < SIZE; i++)
        assert(a[i] == 1 + i % 2); // proved
}

void total(void) {
    int a[SIZE];
    long sum[1] = {0};
    for (int i = 0; i < SIZE; i++)
        a[i] = 3;
    for (int i = 0; i < SIZE; i++)
        sum[0] += a[i];
    assert(sum[0] == 3 * SIZE); // proved
}

void recurrence(int n) {
    long squares[SIZE];
    if (n < 1 || n > SIZE)
        return;
    squares[0] = 0;
    for (int i = 1; i < n; i++)
        squares[i] = squares[i - 1] + 2 * i - 1;
    for (int i = 0; i < n; i++)
        assert(squares[i] == (long)i * i); // proved
}

void first_element(int step, int count) {
    int a[64], value = 0;
    if (count < 1 || count > 64)
        return;
    for (int i = 0; i < count; i++) {
        a[i] = value;
        value += step;
    }
    assert(a[0] == 0); // proved
}

/* No object is so large that the index would wrap. */
void any_count(int *a, unsigned long n) {
    for (unsigned long i = 0; i < n; i++)
        a[i] = 5;
    for (unsigned long i = 0; i < n; i++)
        a[i] += 1;
    for (unsigned long i = 0; i < n; i++)
        assert(a[i] == 6); // proved
}

void histogram(void) {
    int counts[SIZE];
    for (int i = 0; i < SIZE; i++)
        counts[i] = 0;
    for (int slot = next(); slot >= 0 && slot < SIZE; slot = next())
        counts[slot]++;
    for (int i = 0; i < SIZE; i++)
        assert(counts[i] >= 0); // proved
}

void array_and_matrix(int row) {
    int matrix[8][8], counts[9];
    counts[0] = 0;
    for (int i = 0; i < 8; i++) {
        matrix[row & 7][i] = i;
        counts[i + 1] = counts[i] + 1;
    }
    assert(counts[8] == matrix[row & 7][7] + 1); // proved
}
