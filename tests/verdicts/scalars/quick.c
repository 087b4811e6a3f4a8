// prove: --effort quick
#include <assert.h>

void a_congruence_does_not_hide_a_bound(int n) {
    unsigned char c = 0;
    int i = 0;
    for (; i < n; i++) // invariant: i >= 0
        c++;
    assert(i >= 0); // proved
}
