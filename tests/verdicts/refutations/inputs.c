/* A refutation names inputs that do fail, and what cannot vary is no input. */
#include <assert.h>

int next(void);
struct box {
    int size;
};

void fill(int n, const struct box *box, const int *a) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += 3;
    assert(sum != 12 || box->size != 7 || // refuted by n = 4, box->size = 7, a[2] = -5, next() at line 13 = 9
           a[2] != -5 || next() != 9);
}

static const int table[3] = {1, 2, 3};
extern const int limit;
union word {
    int a, b;
};
void work(void);

void constant(unsigned i) {
    if (i < 3)
        assert(table[i] > 0); // not refuted
}

void foreign(void) {
    int before = limit;
    work();
    assert(before == limit); // not refuted
}

void overlaid(union word *u) {
    assert(u->a == u->b); // not refuted
}

void bytes(int *p, int i) {
    if (i == 0 && p[i] == 0)
        assert(*(unsigned char *)p == 0); // not refuted
}

void undefined(int a, int b) {
    if (b == -1 && a % b == 0)
        assert(a != -2147483647 - 1); // not refuted
}
