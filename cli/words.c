/* Lists of strings, mostly command lines, which reach programs as they are and never pass through a shell. */
#include "cli/words.h"

#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

void words_take(Words *words, char *word) {
    words->items = alloc_resize(words->items, words->count + 2, sizeof *words->items);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_add(Words *words, const char *word) {
    words_take(words, alloc_copy(word));
}

void words_add_format(Words *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    words_take(words, alloc_vformat(format, arguments));
    va_end(arguments);
}

void words_add_all(Words *words, const Words *more) {
    for (size_t i = 0; i < more->count; i++)
        words_add(words, more->items[i]);
}

void words_add_split(Words *words, const char *text) {
    static const char blanks[] = " \t\n";
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        size_t length = strcspn(text, blanks);
        words_take(words, alloc_prefix(text, length));
        text += length;
    }
}

static int by_bytes(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void words_sort(Words *words) {
    if (words->count > 0)
        qsort(words->items, words->count, sizeof *words->items, by_bytes);
}

void words_free(Words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (Words){0};
}

const char *const *words_argv(const Words *words) {
    return (const char *const *)words->items;
}

char *words_joined(const Words *words) {
    char *joined = alloc_copy("");
    for (size_t i = 0; i < words->count; i++) {
        char *longer = alloc_format("%s%s%s", joined, i > 0 ? " " : "", words->items[i]);
        free(joined);
        joined = longer;
    }
    return joined;
}

bool word_is_among(const char *word, const char *const *list) {
    for (; *list; list++)
        if (strcmp(word, *list) == 0)
            return true;
    return false;
}

bool word_starts_with(const char *word, const char *prefix) {
    return strncmp(word, prefix, strlen(prefix)) == 0;
}
