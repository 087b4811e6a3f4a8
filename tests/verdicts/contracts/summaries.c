/* What callers establish, what callees return, and what is said when neither settles an obligation. */
// prove: --effort quick
#include <assert.h>

struct context {
    int mode;
};

static void start(struct context *c) {
    assert(c->mode == 1); // proved
    c->mode = 2;
}
void step(struct context *c) {
    assert(c); // conditional on c != NULL
    if (c->mode == 1)
        start(c);
}

int slots[8];

static int find(const int *values, int n, int wanted) {
    for (int i = 0; i < n; i++)
        if (values[i] == wanted)
            return i;
    return -1;
}
void mark(const int *values) {
    int at = find(values, 8, 3);
    if (at >= 0)
        slots[at] = 1; // index proved
}
void mark_unchecked(const int *values) {
    slots[find(values, 8, 3)] = 1; // index refuted
}

static int walk(int depth) {
    slots[depth] = 0; // index proved
    return depth < 7 ? walk(depth + 1) : 0;
}
int walk_all(void) {
    return walk(0);
}

static void put(int at) {
    slots[at] = 1; // index refuted through put_guarded, put
}
void put_guarded(int at) {
    if (at >= 0 && at <= 8)
        put(at);
}

static const unsigned char order[4] = {3, 0, 7, 1};
static const unsigned char typo[4] = {3, 0, 8, 1};
void shuffle(unsigned i) {
    int at = order[i % 4]; // index proved
    slots[at] = 1;         // index proved
}
void shuffle_typo(unsigned i) {
    int at = typo[i % 4]; // index proved
    slots[at] = 1;        // index refuted
}

int twice(void) {
    int first = slots[8];    // index refuted
    return first + slots[9]; // index unknown because behind the failure
}
