/* Edit distance between names. Swapping two neighbours counts as one edit; case, and '_' for '-', count as none, so
 * that HOLDFAST_ variables compare with settings. */
#include "common/spelling.h"

#include <string.h>

enum { LONGEST_NAME = 48 };

static int folded(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A' + 'a';
    return letter == '_' ? '-' : letter;
}

static bool alike(char left, char right) {
    return folded(left) == folded(right);
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static size_t edit_distance(const char *left, const char *right) {
    size_t rows = strnlen(left, LONGEST_NAME);
    size_t columns = strnlen(right, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= LONGEST_NAME; i++) {
        cost[i][0] = i;
        cost[0][i] = i;
    }
    for (size_t i = 1; i <= rows; i++) {
        for (size_t j = 1; j <= columns; j++) {
            size_t replace = cost[i - 1][j - 1] + !alike(left[i - 1], right[j - 1]);
            size_t insert_or_delete = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = smaller(replace, insert_or_delete);
            if (i > 1 && j > 1 && alike(left[i - 1], right[j - 2]) && alike(left[i - 2], right[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void spelling_offer(Spelling *spelling, const char *name) {
    size_t distance = edit_distance(spelling->given, name);
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = name;
        spelling->distance = distance;
    }
}

bool spelling_is_near(const Spelling *spelling) {
    return spelling->nearest && spelling->distance <= 1 + strlen(spelling->nearest) / 8;
}
