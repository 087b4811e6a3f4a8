// Modular power by squaring: it agrees with repeated multiplication.
// Bug: the base is squared before it is used.
#include <assert.h>

int unknown(void);

static int power_mod(int base, int exponent, int modulus) {
    int result = 1;
    while (exponent > 0) {
        base = base * base % modulus;
        if (exponent % 2 == 1)
            result = result * base % modulus;
        exponent /= 2;
    }
    return result;
}

int main(void) {
    int base = unknown();
    if (base < 0 || base > 10000)
        return 0;
    int exponent = unknown();
    if (exponent < 0 || exponent > 1000)
        return 0;
    int modulus = unknown();
    if (modulus < 2 || modulus > 10000)
        return 0;

    int expected = 1;
    for (int i = 0; i < exponent; i++)
        expected = expected * base % modulus;
    assert(power_mod(base, exponent, modulus) == expected);
    return 0;
}
