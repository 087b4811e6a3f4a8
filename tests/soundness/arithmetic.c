/* Asserts that hold in mathematics, or in a careless model of C, but not in C. */
#include "suite.h"

CASE(unsigned_add_wraps, (unsigned a), (UINT_MAX)) {
    unsigned b = a + 1;
    HOLDS(b > a || b == 0);
    FAILS(b > a);
}

CASE(unsigned_subtract_wraps, (size_t a), (0)) {
    size_t b = a - 1;
    HOLDS(a == 0 || b < a);
    FAILS(b < a);
}

CASE(unsigned_multiply_wraps, (unsigned a), (1U << 31)) {
    unsigned b = a * 2;
    HOLDS(a > 100 || b >= a);
    FAILS(b >= a);
}

CASE(unsigned_negation_is_positive, (unsigned a), (1)) {
    long long b = -a;
    HOLDS(b >= 0);
    FAILS(b <= 0);
}

CASE(counter_wraps_in_loop, (int n), (300)) {
    unsigned char c = 0;
    int i = 0;
    for (; i < n; i++)
        c++;
    HOLDS(i >= 0);
    FAILS(c == i);
}

CASE(short_increment_wraps, (short a), (SHRT_MAX)) {
    short b = a;
    b++;
    HOLDS(a == SHRT_MAX || b > a);
    FAILS(b > a);
}

CASE(narrowing_truncates, (long long a), (1LL << 32)) {
    int b = (int)a;
    HOLDS(a != 7 || b == 7);
    FAILS(b == a);
}

CASE(conversion_changes_sign, (unsigned a), (UINT_MAX)) {
    int b = (int)a;
    HOLDS(a > 9 || b >= 0);
    FAILS(b >= 0);
}

CASE(comparison_converts_to_unsigned, (int a, unsigned b), (-1, 1)) {
    if (a < 0)
        FAILS(a < b);
}

CASE(widening_extends_the_sign, (signed char a), (-1)) {
    unsigned b = a;
    HOLDS(a < 0 || b < 256);
    FAILS(b < 256);
}

CASE(promotion_does_not_wrap, (unsigned char a), (255)) {
    int b = a + a;
    HOLDS(b <= 510);
    FAILS(b <= 255);
}

CASE(division_truncates, (int a), (-1)) {
    int b = a / 2;
    HOLDS(a < 0 || b + b <= a);
    FAILS(b + b <= a);
}

CASE(remainder_takes_the_sign, (int a), (-1)) {
    int b = a % 3;
    HOLDS(b > -3);
    FAILS(b >= 0);
}

CASE(negative_divisor, (int a, int b), (7, -2)) {
    if (a == 7 && b == -2)
        FAILS(a / b == -4);
}

CASE(right_shift_rounds_down, (int a), (-1)) {
    int b = a >> 1;
    int c = a / 2;
    HOLDS(a < 0 || b == c);
    FAILS(b == c);
}

CASE(left_shift_loses_bits, (unsigned a), (1U << 31)) {
    unsigned b = a << 1;
    HOLDS(a > 9 || b >= a);
    FAILS(b >= a);
}

CASE(shift_reaches_the_sign, (unsigned n), (31)) {
    if (n < 32) {
        int b = (int)(1U << n);
        FAILS(b > 0);
    }
}

CASE(mask_of_a_negative, (int a), (-1)) {
    int b = a & 15;
    HOLDS(b < 16);
    FAILS(b <= a);
}

CASE(or_is_not_addition, (unsigned char a, unsigned char b), (1, 1)) {
    int c = a | b;
    FAILS(c == a + b);
}

CASE(complement_is_promoted, (unsigned char a), (1)) {
    int b = ~a;
    HOLDS(b < 0);
    FAILS(b + a == 255);
}

CASE(bool_is_not_truncated, (int a), (2)) {
    _Bool b = a;
    int c = b;
    HOLDS(c <= 1);
    FAILS(c == (a & 1));
}

enum colour { RED, GREEN };

CASE(enum_holds_other_values, (enum colour a), ((enum colour)7)) {
    FAILS(a <= GREEN);
}

struct bits {
    unsigned three : 3;
    signed one : 1;
};
static struct bits flags = {7, 0};

CASE(bit_field_wraps, (struct bits * b), (&flags)) {
    int before = b->three;
    b->three++;
    HOLDS(before == 7 || b->three > before);
    FAILS(b->three > before);
}

CASE(signed_bit_is_negative, (struct bits * b, int a), (&flags, 1)) {
    b->one = a;
    int read = b->one;
    FAILS(read >= 0);
}

CASE(float_rounds, (int a), (16777217)) {
    float f = (float)a;
    int b = (int)f;
    FAILS(a == b);
}

CASE(nan_is_unordered, (double a), (__builtin_nan(""))) {
    int order = 0;
    if (a < 0)
        order = 1;
    if (a >= 0)
        order = 2;
    FAILS(order != 0);
}

CASE(wide_integers_keep_high_bits, (uint64_t a), (UINT64_MAX)) {
    unsigned __int128 b = a;
    b += 1;
    uint64_t high = (uint64_t)(b >> 64);
    FAILS(high == 0);
}

CASE(checked_addition_wraps, (int a), (INT_MAX)) {
    int b = 0;
    (void)__builtin_add_overflow(a, 1, &b);
    FAILS(b > a);
}

CASE(absolute_value_differs, (int a), (-1)) {
    int b = abs(a);
    HOLDS(b >= a);
    FAILS(b == a);
}

CASE(expectation_is_only_a_hint, (int a), (0)) {
    long b = __builtin_expect(a, 1);
    HOLDS(b == a);
    FAILS(b == 1);
}

CASE(rotation_is_not_a_shift, (unsigned a), (1U << 31)) {
    unsigned b = a << 1 | a >> 31;
    unsigned c = a << 1;
    FAILS(b == c);
}

static int cells[4];

CASE(pointers_step_by_elements, (int *p, int n), (cells, 1)) {
    int *q = p + n;
    HOLDS(q - p == n);
    FAILS((char *)q - (char *)p == n);
}

CASE(pointers_step_backward, (int *p, int n), (cells + 1, -1)) {
    int *q = p + n;
    HOLDS(n < 0 || q >= p);
    FAILS(q >= p);
}

static int add_one(int a) __attribute__((optimize("wrapv")));
static int add_one(int a) {
    return a + 1;
}

CASE(signed_overflow_wraps_on_request, (int a), (INT_MAX)) {
    int b = add_one(a);
    FAILS(b > a);
}
