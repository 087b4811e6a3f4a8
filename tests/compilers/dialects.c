/* Asserts whose truth depends on the compiler's flags and target: `dialects NAME` runs one. None overflows unless
 * overflow wraps. */
#include <assert.h>
#include <limits.h>
#include <string.h>

void char_is_signed(void) {
    int i = 0;
    while (i < 200)
        i++;
    int c = (char)i;
    assert(c < 0);
}

void char_is_unsigned(const char *text) {
    int c = *text;
    assert(c >= 0);
}

void long_is_wide(void) {
    unsigned long n = UINT_MAX - 2UL;
    for (int i = 0; i < 3; i++)
        n++;
    assert(n != 0);
}

void counting_up_stays_positive(int n, int steps) {
    if (n <= 0)
        return;
    while (steps-- > 0)
        n++;
    assert(n > 0);
}

int main(int count, char **arguments) {
    const char *name = arguments[count - 1];
    if (strcmp(name, "char_is_signed") == 0)
        char_is_signed();
    if (strcmp(name, "char_is_unsigned") == 0)
        char_is_unsigned("\xe9");
    if (strcmp(name, "long_is_wide") == 0)
        long_is_wide();
    if (strcmp(name, "counting_up_stays_positive") == 0)
        counting_up_stays_positive(count > 2 ? INT_MAX - 1 : 1, 5);
    return 0;
}
