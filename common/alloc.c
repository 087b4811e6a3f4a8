/* Heap allocation and string building that never return NULL. */
#include "common/alloc.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("holdfast: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *alloc_zeroed(size_t size) {
    return or_exit(calloc(1, size ? size : 1));
}

void *alloc_resize(void *memory, size_t count, size_t item_size) {
    return or_exit(reallocarray(memory, count ? count : 1, item_size));
}

char *alloc_copy(const char *text) {
    return or_exit(strdup(text));
}

char *alloc_prefix(const char *text, size_t length) {
    return or_exit(strndup(text, length));
}

char *alloc_vformat(const char *format, va_list arguments) {
    char *text = NULL;
    return or_exit(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *alloc_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = alloc_vformat(format, arguments);
    va_end(arguments);
    return text;
}

/* The length of the printable UTF-8 character at `text`, or 0 when there is none. */
static size_t printable_length(const unsigned char *text) {
    static const unsigned long smallest[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return 0;

    size_t length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    unsigned long code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[length] || code > 0x10ffff || surrogate ? 0 : length;
}

char *alloc_printable(const char *text) {
    char *copy = alloc_copy(text);
    char *cursor = copy;
    while (*cursor) {
        size_t length = printable_length((const unsigned char *)cursor);
        if (length == 0)
            *cursor++ = '?';
        cursor += length;
    }
    return copy;
}
