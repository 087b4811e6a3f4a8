/* Heap allocation that never returns NULL: with no memory left, the program says so and exits 2. */
#ifndef HOLDFAST_COMMON_ALLOC_H
#define HOLDFAST_COMMON_ALLOC_H

#include <stdarg.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void *alloc_zeroed(size_t size);
void *alloc_resize(void *memory, size_t count, size_t item_size);
char *alloc_copy(const char *text);
char *alloc_prefix(const char *text, size_t length);
char *alloc_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *alloc_vformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* Replaces control characters and malformed UTF-8 with '?', so that text is one line that no terminal obeys. */
char *alloc_printable(const char *text);

#ifdef __cplusplus
}
#endif

#endif
