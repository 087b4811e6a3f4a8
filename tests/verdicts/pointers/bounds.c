/* A run that leaves a declared array is undefined, so it refutes nothing, even where no index is checked. */
// levels: -O0 -O2
#include <assert.h>

static int read_at(const int *p) {
    return *p;
}
static int read_element(const int *p, int i) {
    return p[i];
}
static void clear_at(int *p) {
    *p = 0;
}

void reads_through_a_moved_pointer(int i) {
    int a[2] = {1, 1};
    assert(read_at(a + i) == 1); // not refuted
}

void reads_by_index(int i) {
    int a[2] = {1, 1};
    assert(read_element(a, i) == 1); // not refuted
}

void writes(int i) {
    int a[2] = {1, 1};
    clear_at(a + i);
    assert(i >= 0 && i < 2); // not refuted
}

void fails_inside(int i) {
    int a[2] = {1, 2};
    assert(read_at(a + i) == 1); // refuted by i = 1
}
