#include <assert.h>

void remainder_by_a_variable_is_exact(int n, int d) {
    if (d < 1)
        return;
    int q = n / d, r = n % d;
    assert(d * (q * d + r) == d * n); // proved
}

void remainder_has_the_sign_of_the_dividend(int n, int d) {
    if (d < 1)
        return;
    int r = n % d;
    assert(r >= 0); // refuted
}
