/* Each way in which an access could be proved, or excused by a condition, though it fails. */
// prove: --effort quick
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

void use(void *);
void poke(void);

struct row {
    int cells[4];
    int total;
};
static struct row rows[2];

void field_behind_a_moved_pointer(int i) {
    if (i < 0 || i > 3)
        return;
    for (struct row *r = rows; r <= rows + 2; r++)
        r->cells[i] = 1; // index refuted
}

void row_behind_a_moved_pointer(int i) {
    static int grid[2][4];
    for (int(*r)[4] = grid; r <= grid + 2; r++)
        (*r)[i & 3] = 1; // index not proved
}

struct item {
    int id;
    char name[8];
};

int after_a_field_before_the_pointer(struct item *top, int k) {
    int table[4] = {0};
    strcpy(top[-1].name, "abc");
    return table[k]; // index refuted
}

int *volatile shared;

void escapes_by_a_volatile(void) {
    int *p = malloc(sizeof *p);
    if (!p)
        return;
    *p = 0;
    shared = p;
    poke();
    assert(*p == 0); // unknown
}

void escapes_by_an_asm(void) {
    int *p = malloc(sizeof *p);
    if (!p)
        return;
    *p = 0;
    __asm__ volatile("" : : "r"(p) : "memory");
    assert(*p == 0); // unknown
}

void escapes_by_a_callback(void (*get)(int *)) {
    int *p = malloc(sizeof *p);
    if (!p)
        return;
    *p = 0;
    get(p);
    assert(*p == 0); // unknown
}

void grows_in_a_callback(void (*edit)(char *), char *s) {
    char copy[4];
    if (strlen(s) > 3)
        return;
    edit(s);
    strcpy(copy, s); // length unknown
    use(copy);
}

static char *skip_spaces(char *s) {
    while (*s == ' ')
        s++;
    return s;
}

void grows_through_a_result(void) {
    char s[16];
    char copy[4];
    strcpy(s, " a");
    strcat(skip_spaces(s), "bcdefgh");
    strcpy(copy, s); // length refuted
    use(copy);
}

struct node {
    long key;
    struct node *next;
};

struct list {
    struct node *head;
};

void breaks_what_is_presumed_whole(struct list *list) {
    list->head = malloc(sizeof list->head);
    if (list->head)
        list->head->next = NULL; // index refuted
}

void breaks_what_is_presumed_not_null(void) {
    struct list list = {0};
    list.head->key = 1; // null refuted
}

void library_writes(const struct tm *now, const char *s, int which) {
    char text[8];
    if (which == 0)
        use(getcwd(text, 4096)); // length not proved
    else if (which == 1)
        memccpy(text, s, 0, 64); // length not proved
    else
        strftime(text, 64, "%F %T", now); // length refuted
    use(text);
}

void seeks_in_no_file(void) {
    FILE *file = fopen("missing", "r");
    fseek(file, 0, SEEK_END); // null refuted
}

/* The helper has more blocks than the caller that it is inlined into. */
static int pick(int k, int bits) {
    int table[4] = {0};
    if (bits & 1)
        table[0] = 1;
    if (bits & 2)
        table[1] = 1;
    if (bits & 4)
        table[2] = 1;
    if (bits & 8)
        table[3] = 1;
    return table[k]; // index refuted
}

int fails_late_in_a_helper(int k, int bits) {
    return pick(k, bits);
}

int index_from_another_buffer(char *p, char *q) {
    q[0] = 0;
    p[0] = 9;
    return p[(int)q[0]]; // index conditional on buffers that are reached apart do not overlap
}

void library_writes_past_one_element(const char *s) {
    int words[2];
    int *first = words;
    memccpy(first, s, 0, 64); // length not proved
    use(words);
}
