/* Small questions about tokens, which several parts of annotate ask. */
#ifndef HOLDFAST_CLI_ANNOTATE_SYNTAX_H
#define HOLDFAST_CLI_ANNOTATE_SYNTAX_H

#include "common/tokens.h"

/* Positions of tokens, from `first` to before `end`. */
typedef struct {
    size_t first;
    size_t end;
} Range;

/* Like tokens_read, but an operator such as `<=` or `->` is one token. */
Tokens syntax_read(const char *text, size_t size, bool is_java);

/* Malloc'd; empty past the last token. */
char *syntax_spelling(const Tokens *tokens, size_t position);

/* Whether the token is one of `spellings`, which has a blank between each two. */
bool syntax_is_any(const Tokens *tokens, size_t position, const char *spellings);

#define COMPARISONS "< <= > >= == !="
#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>= >>>="

/* The first of `spellings` that lies in the range and in no bracket; the range's end when there is none. */
size_t syntax_find(const Tokens *tokens, Range range, const char *spellings);

/* Whether an assertion starts at the token, in any of the forms that annotate writes. */
bool syntax_starts_assert(const Tokens *tokens, size_t position);

/* The first token that starts at or after the offset. */
size_t syntax_position_at(const Tokens *tokens, size_t offset);

/* False unless the token is an integer literal. */
bool syntax_number(const Tokens *tokens, size_t position, long long *value);

/* What a program decides by: a comparison, or a value taken as true or false. `a && (b < c || !d)` has three. */
typedef struct {
    Range range;
    size_t comparison; /* The position of its operator, or the range's end. */
    size_t owner;      /* The `if`, `while`, `for`, `switch` or name before the brackets that it lies in. */
    bool is_asserted;  /* It lies in an assert. */
} Test;

typedef struct {
    Test *items;
    size_t count;
} Tests;

/* The tests in a range of what syntax_read gave. The caller frees `items`. */
Tests syntax_tests(const Tokens *tokens, Range range);

#endif
