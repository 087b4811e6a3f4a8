/* Relates a program's large constants to its sizes. */
#include "engine/exec/scale.h"

enum { FARTHEST_OFFSET = 3, LEAST_SMALL = 2 };

static const struct {
    int numerator, denominator;
} MULTIPLES[] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {1, 4}, {4, 1}};

Wide scale_apply(const Scale *scale, Wide constant) {
    if (constant < 0)
        return -scale_apply(scale, -constant);
    for (int i = 0; constant >= LEAST_SCALED && i < scale->sizes.count; i++) {
        Wide small = wide_max(LEAST_SMALL, scale->small - i);
        for (size_t m = 0; m < sizeof MULTIPLES / sizeof *MULTIPLES; m++) {
            Wide offset = constant - scale->sizes.at[i] * MULTIPLES[m].numerator / MULTIPLES[m].denominator;
            if (wide_abs(offset) <= FARTHEST_OFFSET)
                return small * MULTIPLES[m].numerator / MULTIPLES[m].denominator + offset;
        }
    }
    return constant;
}

void scale_add_size(Scale *scale, Wide size) {
    if (size >= LEAST_SCALED && scale_apply(scale, size) == size)
        PUSH(scale->sizes, size);
}
