/* Prints tokens again without what a model must not see: comments, which may hold instructions, and assertions, which
 * it would copy. */
#include "common/source_text.h"

#include <string.h>

typedef LIST(char) Letters;

static void add(Letters *letters, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        PUSH(*letters, text[i]);
}

static const char *finished(Letters letters) {
    PUSH(letters, '\0');
    return letters.at;
}

/* A directive's token can have comments inside it, so it is read again without its `#`. */
static void add_token(Letters *letters, const Tokens *tokens, size_t position) {
    const Token *token = &tokens->items[position];
    if (token->kind != TOKEN_DIRECTIVE) {
        add(letters, tokens->text + token->start, token->end - token->start);
        return;
    }
    const char *words = arena_format("%.*s", (int)(token->end - token->start - 1), tokens->text + token->start + 1);
    Tokens inner = tokens_read(words, strlen(words), true);
    const char *spelling = source_spelling(&inner, 0, inner.count - 1);
    PUSH(*letters, '#');
    add(letters, spelling, strlen(spelling));
    tokens_free(&inner);
}

static bool follows_gap(const Tokens *tokens, size_t position) {
    return position > 0 && tokens->items[position - 1].end < tokens->items[position].start;
}

const char *source_spelling(const Tokens *tokens, size_t first, size_t last) {
    Letters letters = {0};
    for (size_t position = first; position <= last && position < tokens->count; position++) {
        if (position > first && follows_gap(tokens, position))
            PUSH(letters, ' ');
        add_token(&letters, tokens, position);
    }
    return finished(letters);
}

const char *source_canonical(const char *text, bool is_java) {
    Tokens tokens = tokens_read(text, strlen(text), is_java);
    Letters letters = {0};
    for (size_t position = 0; position < tokens.count; position++) {
        if (position > 0)
            PUSH(letters, ' ');
        add_token(&letters, &tokens, position);
    }
    tokens_free(&tokens);
    return finished(letters);
}

static void blank(char *text, size_t start, size_t end) {
    for (size_t offset = start; offset < end; offset++) {
        if (text[offset] != '\n' && text[offset] != '\r')
            text[offset] = ' ';
    }
}

char *source_blanked(const Tokens *tokens, bool without_assertions) {
    char *text = arena_copy(NULL, tokens->text, tokens->size + 1);
    for (size_t position = 0; position <= tokens->count; position++) {
        size_t gap = position > 0 ? tokens->items[position - 1].end : 0;
        blank(text, gap, position < tokens->count ? tokens->items[position].start : tokens->size);
    }
    if (!without_assertions)
        return text;
    SourceAssertionList assertions = source_assertions(tokens, 0, tokens->count);
    EACH(assertion, assertions) {
        const Token *semicolon = &tokens->items[assertion->last];
        blank(text, tokens->items[assertion->first].start, assertion->is_body ? semicolon->start : semicolon->end);
    }
    return text;
}

static void add_gap(Letters *letters, const Tokens *tokens, size_t position, int depth) {
    if (position > 0 && tokens->items[position - 1].line < tokens->items[position].line) {
        PUSH(*letters, '\n');
        for (int i = 0; i < depth; i++)
            PUSH(*letters, ' ');
    } else if (follows_gap(tokens, position)) {
        PUSH(*letters, ' ');
    }
}

static const char *printed(const char *text, bool is_java, IntList offsets, IntList *shown) {
    Tokens tokens = tokens_read(text, strlen(text), is_java);
    Letters letters = {0};
    int depth = 0;
    int next = 0;
    for (size_t position = 0; position < tokens.count; position++) {
        depth -= tokens_are(&tokens, position, "}");
        add_gap(&letters, &tokens, position, depth);
        depth += tokens_are(&tokens, position, "{");
        int passed = next;
        while (next < offsets.count && offsets.at[next] <= (int)tokens.items[position].start)
            next++;
        if (next > passed) {
            const char *mark = arena_format("/*%d*/ ", next - 1);
            add(&letters, mark, strlen(mark));
            PUSH(*shown, next - 1);
        }
        add_token(&letters, &tokens, position);
    }
    tokens_free(&tokens);
    return finished(letters);
}

const char *source_marked(const char *text, bool is_java, IntList offsets, IntList *shown) {
    Tokens tokens = tokens_read(text, strlen(text), is_java);
    const char *blanked = source_blanked(&tokens, true);
    tokens_free(&tokens);
    return printed(blanked, is_java, offsets, shown);
}

const char *source_pruned(const char *text, bool is_java) {
    return source_marked(text, is_java, (IntList){0}, &(IntList){0});
}

const char *source_without_comments(const char *text, bool is_java) {
    return printed(text, is_java, (IntList){0}, &(IntList){0});
}
