/* What is known of a file's statics must allow for all that writes them. */
/* clang-format off */
// prove: --effort quick
#include <assert.h>

// program: an invariant falls with one that only a writer assumed
static int x = 5, y = 9;
void raise_x(void) { x = 5; }
void lower_both(void) { x = y = 0; }
void needs_large(int k) { if (k)
    assert(x >= 5); // refuted
}
void needs_order(int k) { if (k)
    assert(x <= y); // refuted through lower_both, raise_x, needs_order
}

// program: a constructor or a callback gives the first value
static int early, late;
void once(void (*)(void));
__attribute__((constructor)) static void start(void) { early = 4; }
static void set_up(void) { late = 3; }
int by_early(int v) { return v / early; } // divisor not refuted
int by_late(int v) {
    once(set_up);
    return v / late; // divisor not refuted
}

// program: main runs again through a pointer
static int runs;
int main(void);
int (*again)(void) = main;
int main(void) {
    int before = runs++;
    assert(before == 0); // not proved
    return again();
}

// program: writers that show no plain store
static int aliased, pointed_at, by_asm, by_call;
extern int other_name __attribute__((alias("aliased")));
int *pointer = &pointed_at;
static union { int whole; char low; } parts;
int outside(void);
void write_all(void) {
    __asm__("" : "=m"(by_asm));
    by_call = outside();
    parts.low = 9;
}
void read_all(int k) {
    if (k == 0)
        assert(aliased == 0); // not proved
    if (k == 1)
        assert(pointed_at == 0); // not proved
    if (k == 2)
        assert(by_asm == 0); // not proved
    if (k == 3)
        assert(by_call == 0); // not proved
    if (k == 4)
        assert(parts.whole == 0); // not proved
}
