/* Each case stays inside its object when `over` is 0, and leaves it when that is 1. The comment before it is the
 * message that it must then stop with. Usage: overruns CASE OVER */
#define _GNU_SOURCE
#include <alloca.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int over;
static volatile int sink;
static int table[8];
static const char *const TEXTS[] = {"1234567", "12345678"};

struct record {
    int count;
    short items[4];
};

struct buffer {
    char *data;
    size_t used;
};

/* declared: table[over + 7] is in bounds (index = 8, size = 8) */
static void declared(void) {
    table[over + 7] = 1;
}

/* negative: table[-over] is in bounds (index = -1, size = 8) */
static void negative(void) {
    sink = table[-over];
}

/* row: grid[0][over + 2] is in bounds (index = 3, size = 3) */
static void row(void) {
    int grid[2][3] = {{0}};
    sink = grid[0][over + 2];
}

/* last_field: record.items[over + 3] is in bounds (index = 4, size = 4) */
static void last_field(void) {
    struct record record = {0};
    sink = record.items[over + 3];
}

/* either_array: p[3] is in bounds (index = 3, size = 3) */
static void either_array(void) {
    int small[3] = {0}, large[4] = {0};
    int *p = over ? small : large;
    sink = p[3];
}

/* variable_length: cells[5] is in bounds (index = 5, size = 5) */
static void variable_length(void) {
    int cells[6 - over];
    cells[5] = 1;
    sink = cells[5];
}

/* on_stack: p[9] is in bounds (index = 9, size = 9) */
static void on_stack(void) {
    char *p = alloca(10 - over);
    p[9] = 1;
    sink = p[9];
}

/* walk: *p is in bounds (index = 6, size = 6) */
static void walk(void) {
    int *block = calloc(6, sizeof *block);
    for (int *p = block; p != block + 6 + over; p++)
        sink = *p;
    free(block);
}

/* shrunk: p[4] is in bounds (index = 4, size = 4) */
static void shrunk(void) {
    char *p = malloc(100);
    p = realloc(p, 5 - over);
    p[4] = 0;
    free(p);
}

/* duplicate: copy[over + 7] is in bounds (index = 8, size = 8) */
static void duplicate(void) {
    char *copy = strdup(TEXTS[0]);
    sink = copy[over + 7];
    free(copy);
}

/* short_struct: record->count is in bounds (offset = 0, length = 4, size = 3) */
static void short_struct(void) {
    struct record *record = malloc(4 - over);
    record->count = 0;
    free(record);
}

static void *checked_malloc(size_t size) {
    void *block = malloc(size ? size : 1);
    if (!block)
        exit(2);
    return block;
}

/* wrapped: p[over + 2] is in bounds (index = 3, size = 3) */
static void wrapped(void) {
    int *p = checked_malloc(3 * sizeof *p);
    p[over + 2] = 0;
    free(p);
}

int sum_of(const int *items, int count) {
    return count == 0 ? 0 : items[count - 1] + sum_of(items, count - 1);
}

/* handed_on: items[count - 1] is in bounds (index = 8, size = 8) */
static void handed_on(void) {
    sink = sum_of(table + 2, 6 + over);
}

/* in_field: b->data[b->used] is in bounds (index = 4, size = 4) */
static void fill_field(struct buffer *b) {
    b->data = malloc(4);
    b->data[b->used] = 0;
    free(b->data);
}

static void in_field(void) {
    struct buffer b = {NULL, 3 + over};
    fill_field(&b);
}

/* searched: colon[over + 2] is in bounds (index = 4, size = 4) */
static void searched(void) {
    char text[] = "a:b";
    char *colon = strchr(text, ':');
    sink = colon[over + 2];
}

/* hoisted: p[(i * 2) + 1] is in bounds (index = 11, size = 10) */
static void hoisted(void) {
    int *p = malloc(10 * sizeof *p);
    int n = 5 + over;
    for (int i = 0; i < n; i++)
        p[i * 2 + 1] = i;
    sink = p[1];
    free(p);
}

/* backward: p[n - i] is in bounds (index = -1, size = 5) */
static void backward(void) {
    char *p = malloc(5);
    int n = 4, last = 4 + over;
    for (int i = 0; i <= last; i++)
        p[n - i] = 0;
    free(p);
}

/* endless: p[i] is in bounds (index = 4, size = 4) */
static void endless(void) {
    int *p = malloc(4 * sizeof *p);
    size_t n = over ? (size_t)-1 / 4 + 2 : 4;
    for (size_t i = 0; i < n; i++)
        p[i] = 0;
    free(p);
}

/* copied: memcpy at table is in bounds (offset = 0, length = 33, size = 32) */
static void copied(void) {
    char target[40];
    memcpy(target, table, 32 + over);
    sink = target[0];
}

/* filled: memset at p + 2 is in bounds (offset = 2, length = 7, size = 8) */
static void filled(void) {
    char *p = malloc(8);
    memset(p + 2, 0, 6 + over);
    free(p);
}

/* string_copied: strcpy at name is in bounds (offset = 0, length = 9, size = 8) */
static void string_copied(void) {
    char name[8];
    sink = *strcpy(name, TEXTS[over]);
}

/* appended: strcat at name is in bounds (offset = 0, length = 11, size = 10) */
static void appended(void) {
    char name[10] = "ab";
    sink = *strcat(name, TEXTS[over]);
}

/* unterminated: strlen at name is in bounds (offset = 0, length = 9, size = 8) */
static void unterminated(void) {
    char name[8];
    memcpy(name, TEXTS[over], sizeof name);
    sink = (int)strlen(name);
}

/* printed: sprintf at text is in bounds (offset = 0, length = 5, size = 4) */
static void printed(void) {
    char text[4];
    sink = sprintf(text, "%d", 999 + over);
}

/* printed_up_to: snprintf at text is in bounds (offset = 0, length = 9, size = 8) */
static void printed_up_to(void) {
    char text[8];
    sink = snprintf(text, 100 + over, "%s", TEXTS[over]);
}

static void expect_text(const char *text, int is_right) {
    if (!is_right || strncmp(text, TEXTS[0], 7) != 0)
        exit(3);
}

static void print_list(const char *format, ...) {
    char text[8];
    va_list list;
    va_start(list, format);
    expect_text(text, vsnprintf(text, 100 + over, format, list) == 7);
    va_end(list);
}

/* listed: vsnprintf at text is in bounds (offset = 0, length = 9, size = 8) */
static void listed(void) {
    print_list("%s", TEXTS[over]);
}

static FILE *input(void) {
    return fmemopen((void *)TEXTS[over], strlen(TEXTS[over]), "r");
}

/* line_read: fgets at line is in bounds (offset = 0, length = 9, size = 8) */
static void line_read(void) {
    char line[8];
    expect_text(line, fgets(line, 100 + over, input()) == line);
}

/* elements_read: fread at text is in bounds (offset = 0, length = 8, size = 7) */
static void elements_read(void) {
    char text[7];
    expect_text(text, fread(text, 1, 100 + over, input()) == 7);
}

/* bytes_read: read at text is in bounds (offset = 0, length = 8, size = 7) */
static void bytes_read(void) {
    char text[7];
    int ends[2];
    if (pipe(ends) != 0 || write(ends[1], TEXTS[over], 7 + over) < 0)
        exit(2);
    expect_text(text, read(ends[0], text, 100 + over) == 7);
}

#define CASE(name)                                                                                                     \
    { #name, name }

static const struct {
    const char *name;
    void (*run)(void);
} CASES[] = {
    CASE(declared),        CASE(negative),  CASE(row),           CASE(last_field), CASE(either_array),
    CASE(variable_length), CASE(on_stack),  CASE(walk),          CASE(shrunk),     CASE(duplicate),
    CASE(short_struct),    CASE(wrapped),   CASE(handed_on),     CASE(in_field),   CASE(searched),
    CASE(hoisted),         CASE(backward),  CASE(endless),       CASE(copied),     CASE(filled),
    CASE(string_copied),   CASE(appended),  CASE(unterminated),  CASE(printed),    CASE(printed_up_to),
    CASE(listed),          CASE(line_read), CASE(elements_read), CASE(bytes_read),
};

int main(int count, char **arguments) {
    over = count == 3 && arguments[2][0] == '1';
    for (size_t i = 0; count == 3 && i < sizeof CASES / sizeof *CASES; i++) {
        if (strcmp(CASES[i].name, arguments[1]) == 0) {
            CASES[i].run();
            return 0;
        }
    }
    return 2;
}
