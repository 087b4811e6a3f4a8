/* What a call of the C library leaves alone, and what it does not. */
// levels: -O0 -O2
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// program: other variables stay
struct reader {
    int count;
    char line[16];
    int number, limit;
};
int total;

void format(struct reader *r, int n) {
    total = 1;
    char digits[16];
    snprintf(digits, sizeof digits, "%d", n);
    assert(total == 1); // proved
    r->count = r->limit = 1;
    snprintf(r->line, sizeof r->line, "%d", n);
    assert(r->count == 1 && r->limit == 1); // proved
    sscanf(digits, "%d", &r->number);
    free(malloc(8));
    assert(r->limit == 1); // proved
}

void next_line(struct reader *r, FILE *in) {
    r->count = r->limit = 1;
    if (fgets(r->line, sizeof r->line, in))
        printf("%s %p\n", r->line, (void *)&r->count);
    assert(r->count == 1 && r->limit == 1); // conditional on no stream has a buffer
}

// program: arguments change
void counts_letters(const char *format) {
    int n = 0, m = 0;
    printf("ab%n", &n);
    assert(n == 0); // unknown
    printf(format, &m);
    assert(m == 0); // unknown
}

void finds_the_end(char *text) {
    char *end = text;
    strtol(text, &end, 10);
    assert(end == text); // not proved
}

static long parse(const char *text) {
    return strtol(text, NULL, 10);
}

void sets_errno(const char *text) {
    int *error = &errno;
    *error = 0;
    parse(text);
    assert(*error == 0); // unknown
}

struct entry {
    char name[8];
};

void writes_through_the_result(struct entry *e) {
    e->name[0] = ':';
    char *colon = memchr(e->name, ':', sizeof e->name);
    *colon = 0;
    assert(e->name[0] == ':'); // refuted
}

// program: hidden state
void splits(char *text) {
    strtok(text, " ");
    char before = text[3];
    strtok(NULL, " ");
    assert(text[3] == before); // not proved
}

void converts(time_t *early, time_t *late) {
    struct tm *date = localtime(early);
    int year = date->tm_year;
    localtime(late);
    assert(date->tm_year == year); // unknown
}

// program: a stream over memory
struct text {
    char *bytes;
    size_t size;
};

FILE *open_text(struct text *text) {
    return open_memstream(&text->bytes, &text->size);
}

void append(struct text *text, FILE *out) {
    size_t before = text->size;
    fputs("more", out);
    fflush(out);
    assert(text->size == before); // unknown
}

// program: a buffer of the program's
char buffer[BUFSIZ];

void greet(void) {
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    buffer[0] = 0;
    puts("hello");
    assert(buffer[0] == 0); // unknown
}

// program: no buffer
int total;

void greet(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    total = 0;
    puts("hello");
    assert(total == 0); // conditional
}

// program: an allocator of the program's
int allocations;
static char heap[4096];

void *malloc(size_t size) {
    allocations++;
    return size <= sizeof heap ? heap : NULL;
}

char *copy(const char *text) {
    allocations = 0;
    char *result = strdup(text);
    assert(allocations == 0); // unknown
    return result;
}
