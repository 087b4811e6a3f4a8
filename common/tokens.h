/* Just enough of C's and Java's syntax to find statements in source text, whatever its encoding. */
#ifndef HOLDFAST_COMMON_TOKENS_H
#define HOLDFAST_COMMON_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { TOKEN_WORD, TOKEN_LITERAL, TOKEN_PUNCTUATION, TOKEN_DIRECTIVE } TokenKind;

typedef struct {
    TokenKind kind;
    size_t start;
    size_t end;
    int line;
} Token;

/* A position past the last token is valid in every function here, and means "not found" in their results. */
typedef struct {
    const char *text; /* Borrowed. */
    size_t size;
    bool is_java;
    Token *items;
    size_t count;
} Tokens;

/* `text` has a NUL after its bytes. Comments are left out, and punctuation comes one character at a time. */
Tokens tokens_read(const char *text, size_t size, bool is_java);
void tokens_free(Tokens *tokens);

bool tokens_are(const Tokens *tokens, size_t position, const char *spelling);
bool tokens_are_kind(const Tokens *tokens, size_t position, TokenKind kind);
size_t tokens_find(const Tokens *tokens, size_t from, const char *spelling);

/* The bracket that closes the one at `position`. */
size_t tokens_closer(const Tokens *tokens, size_t position);

/* The last token of the statement at `position`; not found when a macro or a directive could move its end. */
size_t tokens_statement_end(const Tokens *tokens, size_t position);

#endif
