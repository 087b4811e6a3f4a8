/* Memory that is freed all at once, and growable lists that live in it. The engine keeps one arena for its input and
 * makes another current while it works on a function. Running out of memory ends the process. */
#ifndef HOLDFAST_COMMON_ARENA_H
#define HOLDFAST_COMMON_ARENA_H

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);

/* Makes `arena` the one that NEW and PUSH use, and returns the one before. */
Arena *arena_switch(Arena *arena);
Arena *arena_current(void);

/* Zeroed memory; a NULL arena means the current one. */
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define NEW_IN(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (size_t)(count)))
#define NEW(type, count) NEW_IN(NULL, type, count)

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        int count, capacity;                                                                                           \
    }

void *list_make_room(void *items, int count, int *capacity, size_t item_size);

#define PUSH(list, item)                                                                                               \
    do {                                                                                                               \
        __typeof__(*(list).at) pushed = (item);                                                                        \
        (list).at = list_make_room((list).at, (list).count, &(list).capacity, sizeof(__typeof__(pushed)));             \
        (list).at[(list).count++] = pushed;                                                                            \
    } while (0)

/* Walks a list by pointer. The list must not grow meanwhile. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared.
/* Gives a copied list items of its own. */
#define UNSHARE(list)                                                                                                  \
    do {                                                                                                               \
        (list).at = arena_copy(NULL, (list).at, sizeof *(list).at * (size_t)(list).count);                             \
        (list).capacity = (list).count;                                                                                \
    } while (0)

#define EACH(item, list)                                                                                               \
    for (__auto_type item = (list).at; (list).count > 0 && (item) < (list).at + (list).count; (item)++)
// NOLINTEND(bugprone-macro-parentheses)

typedef LIST(int) IntList;
typedef LIST(const char *) TextList;

int int_list_find(IntList list, int value);
void int_list_add_once(IntList *list, int value);

#endif
