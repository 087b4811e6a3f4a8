/* Arenas as chains of zeroed chunks. */
#include "common/arena.h"

#include "common/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A sanitizer sees the end of a block only when it is the end of a chunk. */
#ifdef HOLDFAST_SANITIZE
enum { CHUNK_SIZE = 0, ALIGNMENT = 16 };
#else
enum { CHUNK_SIZE = 32 * 1024, ALIGNMENT = 16 };
#endif

typedef struct Chunk {
    struct Chunk *next;
    size_t used, size;
    _Alignas(ALIGNMENT) char bytes[];
} Chunk;

struct Arena {
    Chunk *chunks;
};

static Arena *current;

Arena *arena_new(void) {
    return alloc_zeroed(sizeof(Arena));
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        Chunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
    free(arena);
}

Arena *arena_current(void) {
    return current;
}

Arena *arena_switch(Arena *arena) {
    Arena *before = current;
    current = arena;
    return before;
}

static Chunk *add_chunk(Arena *arena, size_t needed) {
    size_t size = needed > CHUNK_SIZE / 4 ? needed : CHUNK_SIZE;
    Chunk *chunk = alloc_zeroed(sizeof(Chunk) + size);
    chunk->size = size;
    /* A chunk made for one large block goes second, so that the first keeps filling up. */
    Chunk **place = size == needed && arena->chunks ? &arena->chunks->next : &arena->chunks;
    chunk->next = *place;
    *place = chunk;
    return chunk;
}

void *arena_allocate(Arena *arena, size_t size) {
    if (!arena)
        arena = current;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    Chunk *chunk = arena->chunks;
    if (!chunk || chunk->size - chunk->used < size)
        chunk = add_chunk(arena, size);
    void *memory = chunk->bytes + chunk->used;
    chunk->used += size;
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    if (size > 0)
        memcpy(copy, bytes, size);
    return copy;
}

char *arena_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_allocate(NULL, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *list_make_room(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : count * 2;
    void *larger = arena_allocate(NULL, (size_t)*capacity * item_size);
    if (count > 0)
        memcpy(larger, items, (size_t)count * item_size);
    return larger;
}

int int_list_find(IntList list, int value) {
    for (int i = 0; i < list.count; i++) {
        if (list.at[i] == value)
            return i;
    }
    return -1;
}

void int_list_add_once(IntList *list, int value) {
    if (int_list_find(*list, value) < 0)
        PUSH(*list, value);
}
