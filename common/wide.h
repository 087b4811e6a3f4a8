/* 128-bit integers, which hold any value of a 64-bit type and the result of one operation on two of them. */
#ifndef HOLDFAST_COMMON_WIDE_H
#define HOLDFAST_COMMON_WIDE_H

#include "common/arena.h"

#include <stdbool.h>

typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;
typedef LIST(Wide) WideList;

/* Stands for "no bound". Checked arithmetic stays strictly inside it, so negating or adding two values is safe. */
#define WIDE_INFINITY ((Wide)1 << 125)

static inline Wide wide_power_of_two(int exponent) {
    return (Wide)1 << exponent;
}

static inline Wide wide_abs(Wide x) {
    return x < 0 ? -x : x;
}

static inline Wide wide_min(Wide x, Wide y) {
    return x < y ? x : y;
}

static inline Wide wide_max(Wide x, Wide y) {
    return x > y ? x : y;
}

/* Each returns false when the result would be too large. */
static inline bool wide_add(Wide x, Wide y, Wide *sum) {
    *sum = x + y;
    return wide_abs(*sum) < WIDE_INFINITY;
}

static inline bool wide_multiply(Wide x, Wide y, Wide *product) {
    return !__builtin_mul_overflow(x, y, product) && -WIDE_INFINITY < *product && *product < WIDE_INFINITY;
}

/* Division that rounds down, and its remainder; the divisor is positive. */
Wide wide_floor_divide(Wide x, Wide divisor);
Wide wide_modulo(Wide x, Wide divisor);
Wide wide_gcd(Wide x, Wide y);

/* The n with x == 2^n, or -1. */
int wide_log2(Wide x);

enum { WIDE_TEXT_SIZE = 42 };
const char *wide_format(Wide x, char buffer[WIDE_TEXT_SIZE]);
const char *wide_text(Wide x);
bool wide_parse(const char *text, Wide *x);

#endif
