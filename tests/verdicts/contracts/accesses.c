/* Every access is an obligation. A precondition may say what a function is handed, but must not excuse an overrun. */
// prove: --effort quick
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int last_of(const int *a, int n) {
    int last = 0;
    for (int i = 0; i < n; i++)
        last = a[i]; // index conditional
    return last;
}

int one_too_far(const int *a, int n) {
    int last = 0;
    for (int i = 0; i <= n; i++)
        last = a[i]; // index refuted
    return last;
}

size_t length(const char *s) {
    const char *p = s;
    while (*p) // index conditional
        p++;
    return p - s;
}

const char *past_the_zero(const char *s) {
    while (*s != ':') // index refuted
        s++;
    return s;
}

char *no_room_for_the_zero(const char *s) {
    char *p = malloc(strlen(s));
    if (p)
        strcpy(p, s); // length refuted
    return p;
}

int unbounded(const char *s) {
    char line[8];
    sprintf(line, "<%s>", s); // length refuted
    return line[0];
}

static void *allocate(size_t n) {
    void *p = malloc(n);
    if (!p)
        abort();
    return p;
}

int *wrapped(int n) {
    if (n < 1)
        return NULL;
    int *p = allocate(n * sizeof *p);
    for (int i = 0; i < n; i++)
        p[i] = i; // index not refuted
    p[n] = 0;     // index refuted
    return p;
}

int *table(size_t n) {
    return malloc(n * sizeof(int)); // size refuted
}

unsigned bit(int k) {
    return k < 0 || k > 32 ? 0 : 1u << k; // shift refuted by k = 32
}

struct node {
    struct node *next;
    int value;
};

int tested_the_wrong_way(struct node *n) {
    return n ? 0 : n->value; // null refuted
}

struct node *size_of_a_pointer(void) {
    struct node *n = malloc(sizeof n);
    if (n)
        n->value = 1; // index refuted
    return n;
}

/* A test of `head` is no test of `item`, though either may be returned. */
struct node *either(struct node *head, struct node *item) {
    item->next = NULL; // null conditional on item != NULL
    if (!head)
        return item;
    return head;
}

/* The caller has said where the bytes end, and is not asked for a second one. */
int pair(const unsigned char *p, const unsigned char *end) {
    if (p >= end)
        return -1;
    return p[1]; // index not proved
}

/* A struct is never given less than its own size. */
struct ids {
    size_t count;
    int items[8];
};

void clear_ids(struct ids *list) {
    size_t count = list->count; // index not refuted
    for (size_t i = 0; i < count && i < 8; i++)
        list->items[i] = 0; // index not refuted
}
