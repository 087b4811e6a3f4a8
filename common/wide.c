/* Division, printing and parsing for 128-bit integers, which the C library lacks. */
#include "common/wide.h"

Wide wide_modulo(Wide x, Wide divisor) {
    if ((divisor & (divisor - 1)) == 0)
        return x & (divisor - 1);
    Wide remainder = x % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

Wide wide_floor_divide(Wide x, Wide divisor) {
    return (x - wide_modulo(x, divisor)) / divisor;
}

Wide wide_gcd(Wide x, Wide y) {
    while (y != 0) {
        Wide remainder = x % y;
        x = y;
        y = remainder;
    }
    return wide_abs(x);
}

int wide_log2(Wide x) {
    if (x <= 0 || (x & (x - 1)) != 0)
        return -1;
    int exponent = 0;
    while (x >> exponent != 1)
        exponent++;
    return exponent;
}

const char *wide_format(Wide x, char buffer[WIDE_TEXT_SIZE]) {
    char *start = buffer + WIDE_TEXT_SIZE - 1;
    *start = '\0';
    Wide rest = wide_abs(x);
    do {
        *--start = (char)('0' + (int)(rest % 10));
        rest /= 10;
    } while (rest != 0);
    if (x < 0)
        *--start = '-';
    return start;
}

const char *wide_text(Wide x) {
    return wide_format(x, NEW(char, WIDE_TEXT_SIZE));
}

bool wide_parse(const char *text, Wide *x) {
    bool negative = *text == '-';
    const char *digit = text + negative;
    Wide value = 0;
    do {
        if (*digit < '0' || *digit > '9' || !wide_multiply(value, 10, &value) || !wide_add(value, *digit - '0', &value))
            return false;
    } while (*++digit);
    *x = negative ? -value : value;
    return true;
}
