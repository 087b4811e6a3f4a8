/* Functions and assertions in C or Java text, found without a compiler; and that text as a model is shown it. All that
 * is returned lives in the current arena. */
#ifndef HOLDFAST_COMMON_SOURCE_TEXT_H
#define HOLDFAST_COMMON_SOURCE_TEXT_H

#include "common/arena.h"
#include "common/tokens.h"

/* Positions here are those of tokens, and a range includes both its ends. */
typedef struct {
    size_t first, last;
    size_t condition_first, condition_last;
    bool is_body; /* of an `if`, a loop or a label, so that something must take its place */
} SourceAssertion;

typedef struct {
    size_t first, name, brace, last;
} SourceFunction;

typedef LIST(SourceAssertion) SourceAssertionList;
typedef LIST(SourceFunction) SourceFunctionList;

/* source_find.c */

/* Java's `assert` statements; in C, statements that call `assert` or a macro named like `lua_assert` or `ASSERT`. */
SourceAssertionList source_assertions(const Tokens *tokens, size_t first, size_t last);

/* The definitions that are not inside another. */
SourceFunctionList source_functions(const Tokens *tokens);

/* The byte offsets at which a function's statements and closing braces start. Only a front end knows which of them can
 * really take a statement. */
IntList source_statement_offsets(const Tokens *tokens);

/* Whether the text has this name as a token of its own. */
bool source_mentions(const char *text, const char *name, bool is_java);

/* The line on which a text ends that starts on `first_line`. */
int source_last_line(const char *text, int first_line);

/* source_print.c */

/* The tokens on one line, with a space wherever the text has a gap. */
const char *source_spelling(const Tokens *tokens, size_t first, size_t last);

/* The tokens with one space between each two, so that equal code gives equal text. */
const char *source_canonical(const char *text, bool is_java);

/* Comments, and assertions if asked, become spaces: everything else keeps its offset and its line. */
char *source_blanked(const Tokens *tokens, bool without_assertions);

/* These three leave out comments and empty lines, and indent by one space for each open brace. */
const char *source_without_comments(const char *text, bool is_java);
const char *source_pruned(const char *text, bool is_java);

/* Pruned, with a comment that holds the number N at `offsets.at[N]`. Where several fall together the last is shown.
 * `shown` gets the numbers that are. */
const char *source_marked(const char *text, bool is_java, IntList offsets, IntList *shown);

#endif
