/* Asserts that would hold if memory changed only through its own name. */
#include "objects.h"

#include <stdatomic.h>

CASE(two_pointers, (int *p, int *q), (cells, cells)) {
    *p = 1;
    *q = 2;
    HOLDS(*q == 2);
    FAILS(*p == 1);
}

CASE(signed_and_unsigned, (int *p, unsigned *q), (cells, (unsigned *)cells)) {
    *p = 1;
    *q = 2;
    FAILS(*p == 1);
}

CASE(pointer_to_global, (int *p), (&global)) {
    global = 1;
    *p = 2;
    FAILS(global == 1);
}

CASE(global_under_pointer, (int *p), (&global)) {
    *p = 1;
    global = 2;
    HOLDS(global == 2);
    FAILS(*p == 1);
}

CASE(pointer_to_local, (int which), (1)) {
    int a = 1, b = 1, c = 1;
    int *p = which ? &a : &b;
    *p = 2;
    HOLDS(c == 1);
    FAILS(a == 1);
}

CASE(pointer_to_parameter, (int a), (1)) {
    int before = a;
    int *p = &a;
    HOLDS(a == before);
    ++*p;
    FAILS(a == before);
}

CASE(pointer_through_integer, (void), ()) {
    int a = 1;
    uintptr_t bits = (uintptr_t)&a;
    *(int *)bits = 2;
    FAILS(a == 1);
}

CASE(pointer_through_memory, (int **slot), (&cursor)) {
    int a = 1;
    *slot = &a;
    *cursor = 2;
    FAILS(a == 1);
}

CASE(pointer_to_field, (struct pair * s, int *p), (&pair, &pair.second)) {
    s->second = 1;
    s->first = 5;
    HOLDS(s->second == 1);
    *p = 2;
    FAILS(s->second == 1);
}

CASE(two_structs, (struct pair * s, struct pair *t), (&pair, &pair)) {
    s->first = 1;
    t->first = 2;
    FAILS(s->first == 1);
}

CASE(first_member, (struct pair * s), (&pair)) {
    s->first = 1;
    *(int *)s = 2;
    FAILS(s->first == 1);
}

CASE(enclosing_struct, (int *second), (&pair.second)) {
    struct pair *s = (struct pair *)((char *)second - offsetof(struct pair, second));
    *second = 1;
    s->second = 2;
    FAILS(*second == 1);
}

CASE(byte_offset, (struct pair * s, size_t offset), (&pair, sizeof(int))) {
    s->second = 1;
    *(int *)((char *)s + offset) = 2;
    FAILS(s->second == 1);
}

CASE(character_store, (int *p, char *c), (cells, (char *)cells)) {
    *p = 0;
    *c = 2;
    FAILS(*p == 0);
}

CASE(may_alias_store, (int *p, any_short *s), (cells, (any_short *)cells)) {
    *p = 0;
    *s = 2;
    FAILS(*p == 0);
}

CASE(union_member, (union overlay * u), (&overlay)) {
    u->whole = 0;
    HOLDS(u->whole == 0);
    u->half = 2;
    FAILS(u->whole == 0);
}

CASE(union_float, (void), ()) {
    union overlay u;
    u.whole = 0;
    u.real = 1.0F;
    FAILS(u.whole == 0);
}

CASE(union_bytes, (int i), (1)) {
    union overlay u = {0};
    HOLDS(u.whole == 0);
    u.bytes[i] = 1;
    FAILS(u.whole == 0);
}

CASE(union_bit_field, (union overlay * u, union overlay *v), (&overlay, &overlay)) {
    u->whole = 0;
    v->low = 1;
    FAILS(u->whole == 0);
}

CASE(struct_copy, (struct pair * s, struct pair t), (&pair, (struct pair){2, 2})) {
    s->first = 1;
    *s = t;
    FAILS(s->first == 1);
}

CASE(struct_copy_over_pointer, (int *p), (&pair.first)) {
    struct pair t = {2, 2};
    *p = 1;
    pair = t;
    FAILS(*p == 1);
}

CASE(struct_parameter, (struct pair s), ((struct pair){2, 2})) {
    FAILS(s.first == 0);
}

CASE(struct_cleared, (void), ()) {
    struct pair s = {1, 1};
    int *p = &s.first;
    *p = 1;
    s = (struct pair){0};
    FAILS(*p == 1);
}

CASE(memcpy_changes, (int *p, size_t n), (cells, sizeof(int))) {
    int two = 2;
    *p = 1;
    memcpy(p, &two, n);
    HOLDS(two == 2);
    FAILS(*p == 1);
}

CASE(small_memcpy_changes, (int *p, void *q), (cells, cells)) {
    float two = 2.0F;
    *p = 1;
    memcpy(q, &two, sizeof two);
    FAILS(*p == 1);
}

CASE(memset_crosses_fields, (struct pair * s, size_t n), (&pair, sizeof pair)) {
    s->second = 1;
    memset(s, 0, n);
    FAILS(s->second == 1);
}

CASE(strcpy_changes, (const char *text), ("b")) {
    char name[4];
    name[0] = 'a';
    strcpy(name, text);
    FAILS(name[0] == 'a');
}

int aliased;
extern int alias __attribute__((alias("aliased")));

CASE(alias_attribute, (void), ()) {
    aliased = 1;
    alias = 2;
    FAILS(aliased == 1);
}

CASE(volatile_store, (void), ()) {
    int a = 1;
    *(volatile int *)&a = 2;
    FAILS(a == 1);
}

CASE(atomic_update, (int *p), (cells)) {
    *p = 1;
    __atomic_fetch_add(p, 1, __ATOMIC_RELAXED);
    FAILS(*p == 1);
}

CASE(compare_exchange_writes_back, (void), ()) {
    atomic_int shared = 5;
    int expected = 1;
    atomic_compare_exchange_strong(&shared, &expected, 7);
    FAILS(expected == 1);
}

CASE(asm_output, (void), ()) {
    int a = 1, b = 1;
    __asm__("" : "=r"(a) : "0"(2));
    HOLDS(b == 1);
    FAILS(a == 1);
}

CASE(asm_output_to_field, (void), ()) {
    struct pair s = {1, 1};
    __asm__("" : "=r"(s.first) : "0"(2));
    FAILS(s.first == 1);
}

CASE(vector_store, (int *p), (cells)) {
    typedef int __attribute__((vector_size(8), aligned(4), may_alias)) two_ints;
    p[1] = 1;
    *(two_ints *)p = (two_ints){2, 2};
    FAILS(p[1] == 1);
}

struct __attribute__((scalar_storage_order("big-endian"))) big {
    int value;
};
struct __attribute__((scalar_storage_order("little-endian"))) little {
    int value;
};

CASE(byte_order, (void), ()) {
    struct big b = {1};
    struct little l;
    memcpy(&l, &b, sizeof l);
    FAILS(l.value == 1);
}
