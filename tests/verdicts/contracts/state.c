/* Invariants of a file's statics and of structs. A run takes state only from the code that makes it. */
/* clang-format off */
// prove: --effort quick
#include <assert.h>
#include <string.h>

static int stack[8];
static int top;
void push(int v) {
    if (top != 8)
        stack[top++] = v; // index proved
}
int pop(void) {
    return top == 0 ? -1 : stack[--top]; // index proved
}

struct ring {
    int head;
    int items[4];
    int spare;
};
void ring_clear(struct ring *r) { memset(r, 0, sizeof *r); }
void ring_put(struct ring *r, int v) {
    r->items[r->head] = v; // index conditional on r->head <= 3
    r->head = r->head == 3 ? 0 : r->head + 1;
}

struct queue {
    int count;
    int items[4];
    int spare;
};
void queue_clear(struct queue *q) { q->count = 0; }
void queue_put(struct queue *q, int v) {
    if (q->count > 4)
        return;
    q->items[q->count++] = v; // index refuted through queue_clear, queue_put, queue_put
}

/* Guesses that no object can have together must not prove each other. */
struct reader {
    int is_open;
};
void reader_open(struct reader *r) {
    assert(!r->is_open); // conditional on r->is_open == 0
    r->is_open = 1;
}
static void must_be_open(struct reader *r) {
    assert(r->is_open); // refuted
}
void reader_reset(struct reader *r) {
    r->is_open = 0;
    must_be_open(r);
}

/* A copy of a whole struct makes up its state no more than a load does. */
struct cursor {
    int at;
};
void cursor_rewind(struct cursor *c) { c->at = 0; }
int cursor_peek(struct cursor *copy, const struct cursor *c) {
    *copy = *c;
    return stack[copy->at]; // index not refuted
}

/* The block of a failed assert may come last of all in a long function. */
#define TEN(x) x x x x x x x x x x
int reader_drain(struct reader *r, const int *values) {
    assert(r->is_open); // conditional
    int count = 0;
    TEN(TEN(if (*values++) count++;))
    return count;
}

/* A callee keeps `cap >= 0` only because of `len >= 0`, so that is a condition too. */
struct box {
    int len, cap, items[7], end;
};
void box_open(struct box *b) {
    b->len = 0;
    b->cap = 1;
}
static void shrink(struct box *b, int times) {
    for (int i = 0; i < times; i++)
        b->end = i;
    if (b->len < b->cap)
        b->cap--;
}
int box_first(struct box *b) { return b->items[b->len]; } // index conditional on b->len >= 0
int box_last(struct box *b, int times) {
    shrink(b, times);
    return b->items[b->cap]; // index conditional on b->len >= 0
}

static int total;
int main(void) {
    for (int i = 0; i < 10; i++)
        total += 2;
    assert(total == 20); // proved
}
