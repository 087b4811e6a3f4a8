/* Binary search, whose assert follows from the invariant low <= high <= count. */
#include "search.h"

#include <assert.h>

size_t count_below(const long *items, size_t count, long key) {
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    assert(low <= count);
    return low;
}
