/* Binary search. */
#ifndef SEARCH_H
#define SEARCH_H

#include <stddef.h>

/* How many of the sorted items are less than `key`. */
size_t count_below(const long *items, size_t count, long key);

#endif
