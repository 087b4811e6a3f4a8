/* Values that grow too fast for a polynomial, and products that may wrap. */
// prove: --without accesses,contracts
#include <assert.h>

void power_of_three(int n) {
    int power = 1, copy = 1;
    for (int i = 0; i < n; i++)
        power *= 3;
    for (int i = 0; i < n; i++)
        copy *= 3;
    assert(power == copy); // proved
}

void halves_exactly(int limit, int unit) {
    if (unit < 1)
        return;
    int step = unit;
    while (step < limit)
        step *= 2;
    while (step != unit) {
        assert(step % 2 == 0); // proved
        step /= 2;
    }
}

void bounded_square(unsigned n) {
    if (n > 60000)
        return;
    unsigned square = 0;
    for (unsigned i = 0; i < n; i++)
        square += 2 * i + 1;
    assert(square == (unsigned long)n * n); // proved
}

void unbounded_square(unsigned n) {
    if (n > 70000)
        return;
    unsigned square = 0;
    for (unsigned i = 0; i < n; i++)
        square += 2 * i + 1;
    assert(square == (unsigned long)n * n); // not proved
}
