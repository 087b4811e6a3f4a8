/* Each field of an array of structs is an array of its own. */
// levels: -O0 -O2
#include <assert.h>

struct Point {
    int x, y, z;
};

void by_index(struct Point *a, int n, int k) {
    for (int i = 0; i < n; i++) {
        a[i].x = 1;
        a[i].y = 2;
    }
    if (k >= 0 && k < n) {
        assert(a[k].x == 1 && a[k].y == 2); // proved
        assert(a[k].z == 0);                // not proved
    }
}

void by_pointer(struct Point *a, int n, int k) {
    for (struct Point *p = a; p < a + n; p++) {
        p->x = 1;
        p->y = 2;
    }
    if (k >= 0 && k < n)
        assert(a[k].x == 1 && a[k].y == 2); // proved
}

void declared(int i, int j) {
    struct Point a[8];
    if (i < 0 || i >= 8 || j < 0 || j >= 8)
        return;
    a[i].x = 1;
    a[j].y = 2;
    assert(a[i].x == 1); // proved
    a[j].x = 3;
    assert(a[i].x == 1); // refuted
}

void an_input(const struct Point *a, int i) {
    if (i == 2)
        assert(a[i].y != 77); // refuted by a[2].y = 77
}
