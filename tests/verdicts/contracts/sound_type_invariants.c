/* A type's invariant outlasts a call only when nothing in sight says otherwise, and the verdict then says so. */
/* clang-format off */
// prove: --effort quick
#include <stdio.h>
#include <string.h>

struct stack { int id, top, items[9], end; };
void clear(struct stack *s) { s->top = 0; }

// program: a callback is trusted, by name
int after(struct stack *s, void (*visit)(struct stack *)) {
    visit(s);
    return s->items[s->top]; // index conditional on keep the invariants
}

// program: the field is written through its address
static void set(int *p, int value) {
    for (int i = 0; i < 2; i++)
        *p = value;
}
int after_set(struct stack *s) {
    set(&s->top, 100);
    return s->items[s->top]; // index refuted
}
int after_input(struct stack *s) {
    scanf("%d", &s->top);
    return s->items[s->top]; // index not proved
}

// program: the object is written as bytes
void fill(void *p) {
    for (int i = 0; i < 2; i++)
        memset(p, 1, 8);
}
int after(struct stack *s) {
    fill(s);
    return s->items[s->top]; // index refuted
}

// program: the field is copied from an object that breaks the invariant
void copy(struct stack *to, struct stack *from) {
    for (int i = 0; i < 2; i++)
        to->top = from->top;
}
int after(struct stack *s) {
    struct stack other = {0, 100};
    copy(s, &other);
    return s->items[s->top]; // index refuted
}

// program: guesses that rule each other out hold only of null
void set_bounds(struct stack *s, int top) { s->top = top; }
int low(struct stack *s) { return s->items[s->top + 20]; } // index refuted
int high(struct stack *s) { return s->items[s->top]; }     // index refuted

// program: the field of what may be the same object is written through its address
static void set(int *p, int value) {
    for (int i = 0; i < 2; i++)
        *p = value;
}
int after_call(struct stack *s, struct stack *t) {
    set(&s->top, 100);
    return t->items[t->top]; // index not proved
}
int after_store(struct stack *s, struct stack *t, int which) {
    int *p = which ? &s->top : &s->id;
    *p = 100;
    return t->items[t->top]; // index not proved
}
