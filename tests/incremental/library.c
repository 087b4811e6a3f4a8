/* Three functions with loops: `padded` calls `count_spaces`, and `sum_to` stands alone. */
#include <assert.h>

static int count_spaces(const char *text, int length) {
    int spaces = 0;
    for (int i = 0; i < length; i++)
        if (text[i] == ' ')
            spaces++;
    return spaces;
}

int padded(const char *text, int length) {
    int left = count_spaces(text, length);
    int width = 0;
    while (left > 0) {
        left--;
        width += 2;
    }
    assert(width >= 0);
    return width;
}

long sum_to(const int *values, int count) {
    long sum = 100;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum;
}
