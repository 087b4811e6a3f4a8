/* A hash table from 64-bit keys to a number or a pointer. It lives in the arena that it names, or the current one. */
#ifndef HOLDFAST_ENGINE_TABLE_H
#define HOLDFAST_ENGINE_TABLE_H

#include "common/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *item;
    int number;
    bool is_used;
} TableSlot;

typedef struct {
    Arena *arena;
    TableSlot *slots;
    size_t size, count;
} Table;

/* Adds a zeroed slot when the key is new. The pointer is good until the next call. */
TableSlot *table_slot(Table *table, uint64_t key);
/* The item under a key, or NULL. */
void *table_find(const Table *table, uint64_t key);

#endif
