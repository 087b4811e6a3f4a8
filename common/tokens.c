/* Splits source text into tokens, and finds where brackets and statements end. */
#include "common/tokens.h"

#include "common/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_STATEMENT = 200 };

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

static size_t end_of_block_comment(const Tokens *tokens, size_t start) {
    const char *close = memmem(tokens->text + start + 2, tokens->size - start - 2, "*/", 2);
    return close ? (size_t)(close - tokens->text) + 2 : tokens->size;
}

/* In C, a backslash joins the next line to this one. */
static size_t end_of_line(const Tokens *tokens, size_t offset) {
    const char *text = tokens->text;
    for (; offset < tokens->size && text[offset] != '\n'; offset++)
        if (!tokens->is_java && text[offset] == '\\')
            offset += text[offset + 1] == '\r' ? 2 : 1;
    return offset < tokens->size ? offset : tokens->size;
}

static size_t end_of_literal(const Tokens *tokens, size_t start) {
    const char *text = tokens->text;
    size_t width = tokens->is_java && strncmp(text + start, "\"\"\"", 3) == 0 ? 3 : 1;
    for (size_t offset = start + width; offset < tokens->size; offset++) {
        if (strncmp(text + offset, text + start, width) == 0)
            return offset + width;
        if (text[offset] == '\n' && width == 1)
            return offset;
        if (text[offset] == '\\')
            offset += text[offset + 1] == '\r' ? 2 : 1;
    }
    return tokens->size;
}

static size_t end_of_directive(const Tokens *tokens, size_t offset) {
    const char *text = tokens->text;
    size_t end = end_of_line(tokens, offset);
    while (offset < end && strncmp(text + offset, "//", 2) != 0) {
        if (strncmp(text + offset, "/*", 2) == 0)
            offset = end_of_block_comment(tokens, offset);
        else
            offset = text[offset] == '"' ? end_of_literal(tokens, offset) : offset + 1;
        if (offset > end)
            end = end_of_line(tokens, offset);
    }
    return end;
}

static Token token_at(const Tokens *tokens, size_t start) {
    char first = tokens->text[start];
    if (first == '"' || first == '\'')
        return (Token){TOKEN_LITERAL, start, end_of_literal(tokens, start), 0};
    if (first == '#' && !tokens->is_java)
        return (Token){TOKEN_DIRECTIVE, start, end_of_directive(tokens, start), 0};
    if (!is_word_byte(first))
        return (Token){TOKEN_PUNCTUATION, start, start + 1, 0};
    size_t end = start;
    while (is_word_byte(tokens->text[end]))
        end++;
    return (Token){isdigit((unsigned char)first) ? TOKEN_LITERAL : TOKEN_WORD, start, end, 0};
}

Tokens tokens_read(const char *text, size_t size, bool is_java) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Tokens tokens = {.text = text, .size = size, .is_java = is_java};
    size_t capacity = 0;
    size_t offset = strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    int line = 1;
    while (offset < size) {
        size_t end = offset + 1;
        if (strncmp(text + offset, "//", 2) == 0) {
            end = end_of_line(&tokens, offset);
        } else if (strncmp(text + offset, "/*", 2) == 0) {
            end = end_of_block_comment(&tokens, offset);
        } else if (!isspace((unsigned char)text[offset])) {
            if (tokens.count == capacity) {
                capacity = 2 * capacity + 64;
                tokens.items = alloc_resize(tokens.items, capacity, sizeof *tokens.items);
            }
            Token token = token_at(&tokens, offset);
            token.line = line;
            tokens.items[tokens.count++] = token;
            end = token.end;
        }
        for (; offset < end; offset++)
            line += text[offset] == '\n';
    }
    return tokens;
}

void tokens_free(Tokens *tokens) {
    free(tokens->items);
}

bool tokens_are(const Tokens *tokens, size_t position, const char *spelling) {
    if (position >= tokens->count)
        return false;
    const Token *token = &tokens->items[position];
    size_t length = token->end - token->start;
    return length == strlen(spelling) && memcmp(tokens->text + token->start, spelling, length) == 0;
}

bool tokens_are_kind(const Tokens *tokens, size_t position, TokenKind kind) {
    return position < tokens->count && tokens->items[position].kind == kind;
}

size_t tokens_find(const Tokens *tokens, size_t from, const char *spelling) {
    while (from < tokens->count && !tokens_are(tokens, from, spelling))
        from++;
    return from < tokens->count ? from : tokens->count;
}

static bool is_one_of(const Tokens *tokens, size_t position, const char *characters) {
    if (!tokens_are_kind(tokens, position, TOKEN_PUNCTUATION))
        return false;
    char character = tokens->text[tokens->items[position].start];
    return character != '\0' && strchr(characters, character);
}

size_t tokens_closer(const Tokens *tokens, size_t position) {
    size_t depth = 0;
    for (size_t i = position; is_one_of(tokens, position, "([{") && i < tokens->count; i++) {
        if (is_one_of(tokens, i, "([{"))
            depth++;
        else if (is_one_of(tokens, i, ")]}") && --depth == 0)
            return i;
    }
    return tokens->count;
}

static bool is_in_capitals(const Tokens *tokens, size_t position) {
    const Token *token = &tokens->items[position];
    for (size_t offset = token->start; offset < token->end; offset++)
        if (islower((unsigned char)tokens->text[offset]))
            return false;
    return token->kind == TOKEN_WORD && token->end - token->start > 1;
}

/* A C macro can hold several statements, or be the head of a loop. */
static bool may_be_macro(const Tokens *tokens, size_t position) {
    if (tokens->is_java || !tokens_are_kind(tokens, position, TOKEN_WORD) || tokens_are(tokens, position, "return"))
        return false;
    bool is_call = tokens_are(tokens, position + 1, "(");
    return is_in_capitals(tokens, position) ||
           (is_call && !tokens_are(tokens, tokens_closer(tokens, position + 1) + 1, ";"));
}

static size_t end_of_simple_statement(const Tokens *tokens, size_t position) {
    if (may_be_macro(tokens, position) || tokens_are(tokens, position + 1, ":"))
        return tokens->count;
    for (size_t i = position; i < tokens->count && !is_one_of(tokens, i, ")]}"); i++) {
        if (tokens_are(tokens, i, ";"))
            return i;
        if (is_one_of(tokens, i, "([{"))
            i = tokens_closer(tokens, i);
    }
    return tokens->count;
}

static size_t end_of_statement(const Tokens *tokens, size_t position, int depth) {
    if (position >= tokens->count || depth > DEEPEST_STATEMENT)
        return tokens->count;
    if (tokens_are(tokens, position, "{"))
        return tokens_closer(tokens, position);
    if (tokens_are(tokens, position, "do"))
        return tokens_find(tokens, tokens_closer(tokens, end_of_statement(tokens, position + 1, depth + 1) + 2), ";");
    if (tokens_are(tokens, position, "try") || tokens_are(tokens, position, "synchronized"))
        return tokens->count;
    bool is_if = tokens_are(tokens, position, "if");
    if (!is_if && !tokens_are(tokens, position, "for") && !tokens_are(tokens, position, "while") &&
        !tokens_are(tokens, position, "switch"))
        return end_of_simple_statement(tokens, position);

    size_t end = end_of_statement(tokens, tokens_closer(tokens, position + 1) + 1, depth + 1);
    if (is_if && tokens_are_kind(tokens, end + 1, TOKEN_DIRECTIVE))
        return tokens->count;
    return is_if && tokens_are(tokens, end + 1, "else") ? end_of_statement(tokens, end + 2, depth + 1) : end;
}

size_t tokens_statement_end(const Tokens *tokens, size_t position) {
    size_t end = end_of_statement(tokens, position, 0);
    for (size_t i = position; i <= end && end < tokens->count; i++)
        if (tokens_are_kind(tokens, i, TOKEN_DIRECTIVE) || is_one_of(tokens, i, "\\"))
            return tokens->count;
    return end;
}
