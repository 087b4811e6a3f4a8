/* Every other way to an array still changes it once pointers have become indexes. Each program aborts when it is run.
 */
// prove: --entry main
// levels: -O0 -O2
// build: gcc
#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct Pair {
    int x, y;
};

int global[4];
int *kept;

static void fill(int *p, int *end, int value) {
    while (p < end)
        *p++ = value;
}
static int last_of(const int *p, const int *end) {
    while (p + 1 < end)
        p++;
    return *p;
}
static void clear_bytes(unsigned char *p, int n) {
    while (n-- > 0)
        *p++ = 0;
}
static void clear_global(void) {
    global[3] = 0;
}
static void clear_kept(void) {
    kept[3] = 0;
}
static void fill_then_clear(int *p, int *other) {
    fill(p, p + 4, 1);
    other[3] = 0;
}
static int *pick(int *p, int *q, int first) {
    return first ? p + 1 : q + 1;
}

// program: memset, where the caller names no element
int main(void) {
    int a[4];
    fill(a, a + 4, 1);
    memset(a, 0, sizeof a);
    assert(last_of(a, a + 4) == 1); // fails
}

// program: bytes
int main(void) {
    int a[4];
    fill(a, a + 4, 1);
    clear_bytes((unsigned char *)a, 16);
    assert(a[3] == 1); // fails
}

// program: a global by its name
int main(void) {
    fill(global, global + 4, 1);
    clear_global();
    assert(last_of(global, global + 4) == 1); // fails
}

// program: a global by its name, which the caller uses too
int main(void) {
    global[0] = 5;
    fill(global, global + 4, 1);
    clear_global();
    assert(global[3] == 1); // fails
}

// program: a pointer that was stored
int main(void) {
    int a[4];
    kept = a;
    fill(a, a + 4, 1);
    clear_kept();
    assert(a[3] == 1); // fails
}

// program: a second parameter
int main(void) {
    int a[4];
    kept = a;
    fill_then_clear(a, kept);
    assert(a[3] == 1); // fails
}

// program: a pointer into either of two arrays
int main(int count, char **words) {
    int a[4], b[4];
    fill(a, a + 4, 1);
    fill(b, b + 4, 1);
    *pick(a, b, count > 0) = 0;
    assert(a[1] == 1); // fails
}

// program: a whole struct
int main(void) {
    struct Pair a[2], zero = {0, 0};
    for (struct Pair *p = a; p < a + 2; p++)
        p->y = 1;
    a[1] = zero;
    assert(a[1].y == 1); // fails
}

// program: a field by its address
int main(void) {
    struct Pair a[2];
    for (struct Pair *p = a; p < a + 2; p++)
        p->y = 1;
    fill(&a[1].y, &a[1].y + 1, 0);
    assert(a[1].y == 1); // fails
}

// program: members of a union
int main(void) {
    union {
        int whole;
        short half;
    } a[2];
    a[1].whole = 1;
    a[1].half = 0;
    assert(a[1].whole == 1); // fails
}

// program: an initialiser that runs again
int main(void) {
    for (int round = 0; round < 2; round++) {
        int a[4] = {0};
        if (round == 0)
            fill(a, a + 4, 1);
        assert(last_of(a, a + 4) == 1); // fails
    }
}

// program: a field beyond an array that starts a struct
struct Header {
    char tag[4];
    int length;
};
int main(int count, char **words) {
    char *bytes = malloc(sizeof(struct Header));
    if (!bytes)
        return 0;
    ((struct Header *)bytes)->tag[count & 3] = 0;
    char *fifth = bytes + 4;
    *fifth = 1;
    ((struct Header *)bytes)->length = 0;
    assert(*fifth == 1); // fails
}
