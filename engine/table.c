/* The hash table behind a run's memory and counts: open addressing, at most half full. */
#include "engine/table.h"

enum { FIRST_SIZE = 64 };

static TableSlot *place_for(const Table *table, uint64_t key) {
    size_t place = (size_t)(key * 0x9E3779B97F4A7C15ULL >> 32) & (table->size - 1);
    while (table->slots[place].is_used && table->slots[place].key != key)
        place = (place + 1) & (table->size - 1);
    return &table->slots[place];
}

static void grow(Table *table) {
    Table old = *table;
    table->size = old.size == 0 ? FIRST_SIZE : 4 * old.size;
    table->slots = NEW_IN(table->arena, TableSlot, table->size);
    for (size_t i = 0; i < old.size; i++) {
        if (old.slots[i].is_used)
            *place_for(table, old.slots[i].key) = old.slots[i];
    }
}

TableSlot *table_slot(Table *table, uint64_t key) {
    if (2 * table->count >= table->size)
        grow(table);
    TableSlot *slot = place_for(table, key);
    table->count += !slot->is_used;
    slot->is_used = true;
    slot->key = key;
    return slot;
}

void *table_find(const Table *table, uint64_t key) {
    return table->size == 0 ? NULL : place_for(table, key)->item;
}
