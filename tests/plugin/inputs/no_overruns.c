/* Accesses that look as if they left their object, and do not. With -DELSEWHERE, the other file that they need. */
#include <setjmp.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct buffer {
    char *data;
};

size_t capacity_of(void *block);
void grow(struct buffer *b, size_t size);
char *elsewhere(void);
extern char unsized[];

#ifdef ELSEWHERE
#include <malloc.h>

char unsized[64];

/* This file asks for the usable size itself. */
size_t capacity_of(void *block) {
    char *own = malloc(1);
    own[malloc_usable_size(own) - 1] = 0;
    free(own);
    return malloc_usable_size(block);
}

void grow(struct buffer *b, size_t size) {
    b->data = realloc(b->data, size);
}

char *elsewhere(void) {
    return unsized + 32;
}
#else
static volatile int zero;
static volatile int sink;

struct hack {
    int length;
    char text[1];
};

struct link {
    struct link *next;
};

struct item {
    int key;
    struct link link;
    unsigned low : 3, high : 5;
    long unused[8];
};

static struct {
    int count;
    int items[];
} flexible = {3, {1, 2, 3}};

static void struct_hack(void) {
    struct hack *h = malloc(sizeof *h + 20);
    for (int i = 0; i < 20 + zero; i++)
        h->text[i] = 'x';
    strcpy(h->text, "nineteen letters...");
    free(h);
    union {
        struct hack head;
        char room[64];
    } both;
    both.head.text[40 + zero] = 0;
    sink = both.head.text[40] + flexible.items[2 + zero];
}

static int key_of(struct link *link) {
    return ((struct item *)((char *)link - offsetof(struct item, link)))->key;
}

static void container_of(void) {
    struct item items[2] = {{.key = 1}, {.key = 2}};
    sink = key_of(&items[1 + zero].link) + key_of(&items[0].link);
}

static void partly_allocated(void) {
    struct item *item = calloc(1, offsetof(struct item, link) + sizeof(struct link) + 1 + zero);
    item->low = 1;
    sink = item->low == 1 && item->high == 0;
    free(item);
}

static void one_past(void) {
    int cells[4] = {0};
    int *end = &cells[4 + zero];
    sink = end[-1];
    memcpy(end, cells, zero);
    while (end != cells)
        sink = *--end;
}

static void across_fields(void) {
    struct {
        char first[4], second[12];
    } pair;
    memset(pair.first, 0, sizeof pair + zero);
    sink = pair.second[11];
}

static size_t ask(char *block) {
    return capacity_of(block);
}

static void usable_size(void) {
    char *direct = malloc(1);
    direct[capacity_of(direct) - 1] = 0;
    char *indirect = malloc(1);
    char *alias = indirect;
    memset(alias, 0, ask(indirect));
    free(direct);
    free(indirect);
}

/* Growing from 1 byte to 16 leaves a block where it is. */
static void reallocated(void) {
    char *p = malloc(1);
    p = realloc(p, 16);
    p[15 + zero] = 0;
    free(p);
    struct buffer b = {malloc(1)};
    grow(&b, 16);
    b.data[15 + zero] = 0;
    free(b.data);
}

static void replaced_in_memory(void) {
    char small[2], large[32];
    struct buffer first, second = {large}, *either = zero ? &second : &first;
    first.data = small;
    *either = second;
    first.data[31 + zero] = 0;
    sink = large[31];
}

static void replaced(void) {
    char small[2] = "";
    char *p = small;
    sink = p[zero];
    p = elsewhere();
    sink = p[-32 + zero] + p[31] + unsized[63 + zero];
    p = small;
    __asm__("" : "=r"(p) : "0"(elsewhere()));
    sink = p[20 + zero];
}

static jmp_buf back;

static void jumped(void) {
    char *volatile p = malloc(1);
    if (setjmp(back) == 0) {
        p = realloc(p, 100);
        longjmp(back, 1);
    }
    p[99 + zero] = 0;
    free(p);
}

static void loops_that_end_early(void) {
    char *p = calloc(4, 1);
    int n = 100 + zero;
    for (int i = 0; i < n; i++) {
        if (i == 4)
            break;
        p[i] = 1;
    }
    for (int i = 0; i < n; i++) {
        if (i < 4)
            p[i] = 2;
    }
    for (int i = 200; i < n; i++)
        p[i] = 3;
    for (int i = 0; i < n; i++)
        p[(unsigned char)(i * 64) / 64] = 4;
    for (unsigned i = 1; i < 4U + zero; i++)
        p[i + -1U] = 5;
    free(p);
}

static void calls_that_stop_early(void) {
    char letters[3] = {'a', 'b', 'c'}, text[8] = "";
    size_t many = 100 + zero;
    strncat(text, "ab", many);
    sink = snprintf(text, many, "%.3s", letters) + snprintf(text + 8, zero, "%d", sink);
    sink = snprintf(text, sizeof text + zero, "%s", "far more than fits");
    sink = (int)__builtin_object_size(&text[letters[many]], 0);
}

int main(void) {
    struct_hack();
    container_of();
    partly_allocated();
    one_past();
    across_fields();
    usable_size();
    reallocated();
    replaced_in_memory();
    replaced();
    jumped();
    loops_that_end_early();
    calls_that_stop_early();
    return puts("done") < 0;
}
#endif
