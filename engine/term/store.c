/* The table that keeps each term once, the makers of symbols, and maps keyed by term. */
#include "engine/term/term.h"

#include <stdlib.h>
#include <string.h>

static struct {
    Arena *arena;
    Term *table;
    size_t size;
    int count, fresh_count;
} store;

void terms_begin(void) {
    store.arena = arena_switch(NULL);
    arena_switch(store.arena);
    store.size = 1024;
    store.table = NEW(Term, store.size);
    store.count = 0;
    store.fresh_count = 0;
}

int terms_count(void) {
    return store.count;
}

static uint64_t mix(uint64_t hash, Wide value) {
    hash = (hash ^ (uint64_t)value ^ (uint64_t)(value >> 64) * 31) * 0x9E3779B97F4A7C15ULL;
    return hash ^ hash >> 29;
}

static uint64_t hash_of(Term x) {
    uint64_t hash = mix(mix(mix(x->kind + 1, x->constant), x->role), x->variable);
    for (int i = 0; i < x->count; i++) {
        hash = mix(hash, x->parts[i]->id);
        if (x->coefficients)
            hash = mix(hash, x->coefficients[i]);
    }
    return hash;
}

static bool same_shape(Term x, Term y) {
    if (x->hash != y->hash || x->kind != y->kind || x->count != y->count || x->constant != y->constant ||
        x->role != y->role || x->variable != y->variable)
        return false;
    for (int i = 0; i < x->count; i++) {
        if (x->parts[i] != y->parts[i] || (x->coefficients && x->coefficients[i] != y->coefficients[i]))
            return false;
    }
    return true;
}

static Term *slot_for(Term x) {
    size_t slot = x->hash & (store.size - 1);
    while (store.table[slot] && !same_shape(store.table[slot], x))
        slot = (slot + 1) & (store.size - 1);
    return &store.table[slot];
}

static void grow(void) {
    Term *old = store.table;
    size_t old_size = store.size;
    store.size *= 4;
    store.table = NEW_IN(store.arena, Term, store.size);
    for (size_t i = 0; i < old_size; i++) {
        if (old[i])
            *slot_for(old[i]) = old[i];
    }
}

Term term_intern(struct TermNode shape) {
    if (shape.kind != TERM_SYMBOL)
        shape.variable = NONE;
    shape.hash = hash_of(&shape);
    Term *slot = slot_for(&shape);
    if (*slot)
        return *slot;
    shape.id = store.count++;
    shape.roles = shape.role == ROLE_NONE ? 0 : 1U << shape.role;
    for (int i = 0; i < shape.count; i++)
        shape.roles |= shape.parts[i]->roles;
    shape.parts = arena_copy(store.arena, shape.parts, sizeof(Term) * (size_t)shape.count);
    if (shape.coefficients)
        shape.coefficients = arena_copy(store.arena, shape.coefficients, sizeof(Wide) * (size_t)shape.count);
    Term term = arena_copy(store.arena, &shape, sizeof shape);
    *slot = term;
    if ((size_t)store.count * 2 > store.size)
        grow();
    return term;
}

static Term symbol_for(Role role, int number, const Variable *variable, int serial) {
    return term_intern((struct TermNode){.kind = TERM_SYMBOL,
                                         .role = role,
                                         .variable = number,
                                         .constant = serial,
                                         .is_array = variable->kind == VARIABLE_ARRAY,
                                         .low = variable->kind == VARIABLE_ADDRESS ? 1 : type_min(variable->type),
                                         .high = type_max(variable->type)});
}

Term term_symbol(Role role, int number, const Variable *variable) {
    return symbol_for(role, number, variable, 0);
}

Term term_fresh(Role role, int number, const Variable *variable) {
    return symbol_for(role, number, variable, ++store.fresh_count);
}

static Term anonymous(TermKind kind, Role role, int serial, Wide low, Wide high) {
    return term_intern(
        (struct TermNode){.kind = kind, .role = role, .variable = NONE, .constant = serial, .low = low, .high = high});
}

Term term_fresh_number(Wide low, Wide high) {
    return anonymous(TERM_SYMBOL, ROLE_FRESH, ++store.fresh_count, low, high);
}

Term term_fresh_flag(void) {
    return anonymous(TERM_FLAG, ROLE_FRESH, ++store.fresh_count, 0, 1);
}

Term term_bound(int number) {
    return anonymous(TERM_SYMBOL, ROLE_BOUND, number, -WIDE_INFINITY, WIDE_INFINITY);
}

Term term_stand_in(Term term) {
    if (term_is_condition(term))
        return anonymous(TERM_FLAG, ROLE_STAND_IN, term->id, 0, 1);
    return anonymous(TERM_SYMBOL, ROLE_STAND_IN, term->id, term->low, term->high);
}

void term_map_clear(TermMap *map) {
    map->stamp++;
}

int term_map_get(const TermMap *map, Term key) {
    if (key->id >= map->capacity || map->slots[key->id].stamp != map->stamp)
        return NONE;
    return map->slots[key->id].value;
}

/* Maps are static and outlive arenas, so their slots are on the heap. */
void term_map_set(TermMap *map, Term key, int value) {
    if (key->id >= map->capacity) {
        int capacity = 2 * store.count + 1024;
        map->slots = realloc(map->slots, sizeof *map->slots * (size_t)capacity);
        if (!map->slots)
            abort();
        memset(map->slots + map->capacity, 0, sizeof *map->slots * (size_t)(capacity - map->capacity));
        map->capacity = capacity;
    }
    map->slots[key->id] = (struct TermMapSlot){map->stamp, value};
}
