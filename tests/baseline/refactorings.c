/* Each function is accepted with OLD set, and then compared without it. None changes what it does. */
#include <stddef.h>
#include <string.h>

struct sum {
    int count, total;
};

int get(void);
void emit(int value, int line);
void bump(struct sum *sum);
int clamped(int value);

#ifdef OLD
#define EITHER(old, new) old
#else
#define EITHER(old, new) new
#line 100
#endif

void helper_elsewhere(struct sum *sum, int n) {
    while (sum->count < n)
        EITHER(sum->count++, bump(sum));
}

void pure_helper_elsewhere(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[i] = EITHER(i > 9 ? 9 : i, clamped(i));
}

static inline void add_to(struct sum *sum, int value) {
    sum->total += value;
}

void helper_that_writes(struct sum *sum, int n) {
    for (int i = 0; i < n; i++) {
        EITHER(sum->total += get(), add_to(sum, get()));
        get();
    }
}

void line_number(int n) {
    for (int i = 0; i < n; i++)
        emit(i, __LINE__);
}

void cached_field(struct sum *sum, int n) {
    EITHER(, int total = sum->total;)
    for (int i = 0; i < n; i++)
        EITHER(sum->total, total) += 2;
    EITHER(, sum->total = total;)
}

void swapped_and_widened(int *restrict a, int *restrict b, unsigned n, unsigned m) {
    for (EITHER(unsigned, size_t) i = 0; i < EITHER(n, m); i++)
        EITHER(a[i] = 0, b[i] = 1);
    for (EITHER(unsigned, size_t) i = 0; i < EITHER(m, n); i++)
        EITHER(b[i] = 1, a[i] = 0);
}

void interchanged(int cells[4][6]) {
    EITHER(for (int i = 0; i < 4; i++), for (int j = 0; j < 6; j++))
    EITHER(for (int j = 0; j < 6; j++), for (int i = 0; i < 4; i++))
    cells[i][j] = 0;
}

void short_copy(char *to, const char *from, int n) {
    for (int i = 0; i < n; i++) {
        memcpy(to + 4 * i, from, 4);
        memcpy(to, from, i);
    }
}
