/* Asserts that would hold if pointers stayed put and different indexes meant different memory. */
#include "objects.h"

CASE(base_moves, (int *p), (cells)) {
    p[1] = 0;
    *p = 1;
    p++;
    FAILS(*p == 1);
}

CASE(base_is_overwritten, (struct node * n), (&ring)) {
    n->next->value = 1;
    n->next = &other;
    FAILS(n->next->value == 1);
}

CASE(store_changes_its_own_base, (struct node * n), (&ring)) {
    n->next->next = &other;
    FAILS(n->next->next == &other);
}

CASE(base_changes_through_alias, (struct node * n, struct node **link), (&ring, &ring.next)) {
    n->next->value = 1;
    *link = &other;
    FAILS(n->next->value == 1);
}

CASE(base_changes_within_expression, (int **p), (&cursor)) {
    *(*p)++ = 1;
    FAILS(**p == 1);
}

CASE(two_indexes, (int *a, int i, int j), (cells, 1, 1)) {
    a[i] = 1;
    a[j] = 2;
    HOLDS(i == j || a[i] == 1);
    FAILS(a[i] == 1);
}

CASE(shifted_arrays, (int *a, int *b), (cells, cells + 1)) {
    a[1] = 1;
    b[0] = 2;
    FAILS(a[1] == 1);
}

CASE(negative_index, (int *a, int *b), (cells + 1, cells)) {
    *b = 1;
    a[-1] = 2;
    FAILS(*b == 1);
}

CASE(unsigned_index_minus_one, (int *a, size_t i), (cells, 1)) {
    a[0] = 1;
    a[i - 1] = 2;
    HOLDS(i != 2 || a[0] == 1);
    FAILS(a[0] == 1);
}

CASE(offset_wraps, (int *a, size_t i), (cells, SIZE_MAX / 4 + 1)) {
    a[0] = 1;
    *(int *)((char *)a + i * 4) = 2;
    if (i != 0)
        FAILS(a[0] == 1);
}

CASE(array_field, (struct node * n, int *p), (&ring, &ring.items[2])) {
    n->value = 3;
    n->items[2] = 1;
    HOLDS(n->value == 3);
    *p = 2;
    FAILS(n->items[2] == 1);
}

CASE(array_of_structs, (struct pair * all, struct pair *one, int i), (&pair, &pair, 0)) {
    one->first = 1;
    all[i].first = 2;
    FAILS(one->first == 1);
}

CASE(row_of_matrix, (int *row), (grid[1])) {
    grid[1][0] = 1;
    grid[0][1] = 5;
    HOLDS(grid[1][0] == 1);
    row[0] = 2;
    FAILS(grid[1][0] == 1);
}

CASE(cursor_over_local, (int n), (3)) {
    int a[4] = {0};
    a[2] = 1;
    for (int *p = a; p < a + n; p++)
        *p = 2;
    FAILS(a[2] == 1);
}

CASE(variable_length_array, (int n), (2)) {
    int a[n];
    int *p = a;
    a[1] = 1;
    p[1] = 2;
    FAILS(a[1] == 1);
}
