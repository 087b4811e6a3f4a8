/* A function or a global of another file does what its definition says, and a run may not make up something else. */
/* clang-format off */
// prove: --effort quick
#include <assert.h>

// program: a result and a first value from another file
// file: library.c
int ready = 1;
int parity(int n) { return n <= 0 ? 0 : parity(n - 2) * 2; }
// file: user.c
extern int ready;
int parity(int);
int divide(int x) { return x / (parity(4) - 2); } // divisor not refuted
// file: main.c
extern int ready;
int main(void) { return 3 / ready; } // divisor not refuted

// program: a strong definition replaces a weak one
// file: strong.c
int step(void) { return 4; }
int size(void) { return 0; }
// file: weak.c
__attribute__((weak)) int step(void) { return 0; }
__attribute__((weak)) int size(void) { return 4; }
int by_step(int x) { return x / step(); } // divisor not refuted
int by_size(int x) { return x / size(); } // divisor not proved

// program: an inlined callee reads a static whose name the caller uses too
// file: counter.c
static int count;
int get(void) { return count; }
void bump(void) {
    for (int i = 0; i < 2; i++)
        count++;
}
// file: user.c
static int count;
int get(void);
void bump(void);
void twice(void) {
    int before = get();
    count = 0;
    bump();
    assert(count == 0);      // proved
    assert(get() == before); // refuted
}
