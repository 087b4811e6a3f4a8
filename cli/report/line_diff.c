/* Finds a longest common subsequence by the textbook's table, once the lines that both versions start and end with
 * are set aside. */
#include "cli/report/line_diff.h"

#include <stdint.h>
#include <string.h>

/* With a larger table than this, all the lines between the first difference and the last count as replaced. */
enum { MOST_CELLS = 1 << 22 };

typedef struct {
    TextList old, new;
    LinePairs pairs;
    int next_old, next_new; /* the first lines that are in no pair yet */
} Diff;

static bool is_same(const Diff *diff, int old, int new) {
    const char *left = diff->old.at[old];
    const char *right = diff->new.at[new];
    return strcmp(left + strspn(left, " \t"), right + strspn(right, " \t")) == 0;
}

/* Sets the lines up to these two beside each other, as one replaced by the other. */
static void add_differences(Diff *diff, int old, int new) {
    while (diff->next_old < old || diff->next_new < new) {
        LinePair pair = {.old = -1, .new = -1};
        if (diff->next_old < old)
            pair.old = diff->next_old++;
        if (diff->next_new < new)
            pair.new = diff->next_new++;
        PUSH(diff->pairs, pair);
    }
}

static void add_match(Diff *diff, int old, int new) {
    add_differences(diff, old, new);
    PUSH(diff->pairs, ((LinePair){diff->next_old++, diff->next_new++, true}));
}

/* Both ranges start at `start`. A cell has the number of lines that the two share from there on. */
static void add_middle(Diff *diff, int start, int rows, int columns) {
    if ((int64_t)rows * columns > MOST_CELLS)
        return;
    int width = columns + 1;
    int *shared = NEW(int, (rows + 1) * width);
    for (int row = rows - 1; row >= 0; row--) {
        for (int column = columns - 1; column >= 0; column--) {
            int *cell = &shared[row * width + column];
            int without_either = cell[width] > cell[1] ? cell[width] : cell[1];
            *cell = is_same(diff, start + row, start + column) ? cell[width + 1] + 1 : without_either;
        }
    }
    for (int row = 0, column = 0; row < rows && column < columns;) {
        const int *cell = &shared[row * width + column];
        if (is_same(diff, start + row, start + column))
            add_match(diff, start + row++, start + column++);
        else if (cell[width] >= cell[1])
            row++;
        else
            column++;
    }
}

LinePairs line_diff(TextList old, TextList new) {
    Diff diff = {.old = old, .new = new};
    int shorter = old.count < new.count ? old.count : new.count;
    int head = 0;
    for (; head < shorter && is_same(&diff, head, head); head++)
        add_match(&diff, head, head);
    int tail = 0;
    while (head + tail < shorter && is_same(&diff, old.count - 1 - tail, new.count - 1 - tail))
        tail++;
    add_middle(&diff, head, old.count - head - tail, new.count - head - tail);
    for (; tail > 0; tail--)
        add_match(&diff, old.count - tail, new.count - tail);
    add_differences(&diff, old.count, new.count);
    return diff.pairs;
}
