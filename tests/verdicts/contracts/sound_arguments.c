/* A static function's precondition is about what it really gets, from every caller. */
/* clang-format off */
// prove: --effort quick
#include <assert.h>

static void wraps(unsigned long a, unsigned long b) { assert(a <= b + 5); } // refuted
void call_wraps(unsigned long a, unsigned long b) {
    if (a <= b)
        wraps(a, b);
}

static void narrows(c) unsigned char c; { assert(c > 200); } // refuted
void call_narrows(void) { narrows(256); }

static void cleans(int *p) { assert(*p < 3); } // refuted
void call_cleans(void) {
    int small = 1;
    cleans(&small);
    int large __attribute__((cleanup(cleans))) = 9;
}

static void after_float(double unused, int k) { assert(k < 3); } // refuted
void call_after_float(void) { after_float(1, 9); }

static int lowers(int k) {
    for (int i = 0; i < 2; i++)
        k--;
    return k;
}
void call_lowers(int k) {
    int result = lowers(k);
    assert(result >= k); // refuted
}

/* No call from outside the recursion says what `n` may be. */
int cells[8];
int pong(int n);
int ping(int n) { return n > 0 ? cells[n] + pong(n - 1) : 0; } // index refuted
int pong(int n) { return ping(n); }
