/* A growing list of owned strings that is also an argv. Start from {0}. */
#ifndef HOLDFAST_CLI_WORDS_H
#define HOLDFAST_CLI_WORDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char **items; /* Ends with NULL once anything is added. */
    size_t count;
} Words;

void words_add(Words *words, const char *word);
void words_take(Words *words, char *word); /* A malloc'd one, which the list then owns. */
void words_add_format(Words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
void words_add_all(Words *words, const Words *more);

/* Adds the parts of `text` between blanks. Quotes mean nothing. */
void words_add_split(Words *words, const char *text);
void words_sort(Words *words);
void words_free(Words *words);

const char *const *words_argv(const Words *words);

/* The words with a space between each two; malloc'd. */
char *words_joined(const Words *words);

/* Whether `word` is one of `list`, which ends with NULL. */
bool word_is_among(const char *word, const char *const *list);
bool word_starts_with(const char *word, const char *prefix);

#endif
