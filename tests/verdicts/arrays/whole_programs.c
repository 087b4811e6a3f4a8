/* Blocks from malloc, and faults that lie behind long loops. */
// prove: --entry main --without accesses
#include <assert.h>
#include <stdlib.h>

int nondet_int(void);

// program: two blocks lie apart, and from a global
int n;
static void require(int condition) {
    if (!condition)
        abort();
}
int main(void) {
    n = nondet_int();
    require(n > 0);
    int *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b);
    for (int i = 0; i < n; i++) {
        a[i] = 1;
        b[i] = 2;
    }
    for (int i = 0; i < n; i++)
        assert(a[i] + b[i] == 3); // proved
}

// program: two pointers to one block do not
int main(void) {
    int *a = malloc(4 * sizeof *a), *b = nondet_int() ? a : malloc(4 * sizeof *b);
    a[1] = 1;
    b[1] = 2;
    assert(a[1] == 1); // not proved
}

// program: a callee may write before it decides to return
int mark;
static void set_or_quit(int *place, int quits) {
    *place = 1;
    if (quits)
        abort();
}
int main(void) {
    set_or_quit(&mark, 0);
    assert(mark == 0); // not proved
}

// program: the last element is left out
int main(void) {
    static int a[30000];
    for (int i = 0; i < 29999; i++)
        a[i] = 7;
    for (int i = 0; i < 30000; i++)
        assert(a[i] == 7); // refuted
}

// program: only descending inputs get through the sort in time
int main(void) {
    int a[9000];
    for (int i = 0; i < 9000; i++)
        a[i] = nondet_int();
    for (int i = 1; i < 9000; i++) {
        for (int j = i; j > 0 && a[j - 1] < a[j]; j--) {
            int moved = a[j];
            a[j] = a[j - 1];
            a[j - 1] = moved;
        }
    }
    assert(a[0] <= a[8999]); // refuted
}

// program: a smaller instance fails, and the real one does not
int main(void) {
    int a[5000], sum = 0;
    for (int i = 0; i < 5000; i++)
        a[i] = 1;
    for (int i = 0; i < 5000; i++)
        sum += a[i];
    assert(sum > 100); // not refuted
}

// program: helpers work on their caller's blocks and arrays
static void fill(int *to, int n, int value) {
    for (int i = 0; i < n; i++)
        to[i] = value;
}
int main(void) {
    int n = nondet_int();
    if (n < 1 || n > 9999)
        return 0;
    int *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b), *same = a;
    fill(a, n, 3);
    fill(b, n, 4);
    assert(a[n - 1] < b[0]); // proved
    fill(same, n, 5);
    assert(a[n - 1] < b[0]); // not proved
}

// program: arrays of variable length lie apart
int main(void) {
    int n = nondet_int();
    if (n < 1 || n > 9999)
        return 0;
    int a[n], b[n];
    for (int i = 0; i < n; i++) {
        a[i] = nondet_int();
        b[n - 1 - i] = a[i];
    }
    assert(a[0] == b[n - 1]); // proved
}
