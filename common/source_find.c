/* Finds assertions, definitions and statements among tokens. It knows brackets and a few keywords, not the grammar. */
#include "common/source_text.h"

#include <string.h>
#include <strings.h>

static bool is_among(const Tokens *tokens, size_t position, const char *const *spellings) {
    for (; *spellings; spellings++) {
        if (tokens_are(tokens, position, *spellings))
            return true;
    }
    return false;
}

static bool follows_statement(const Tokens *tokens, size_t position) {
    static const char *const ends[] = {";", "{", "}", NULL};
    while (tokens_are_kind(tokens, position - 1, TOKEN_DIRECTIVE))
        position--;
    return position == 0 || is_among(tokens, position - 1, ends);
}

static bool names_assertion(const Tokens *tokens, size_t position) {
    static const char *const at_compile_time[] = {"static_assert", "_Static_assert", NULL};
    static const char *const heads[] = {")", ":", "else", "do", NULL};
    if (tokens->is_java)
        return tokens_are(tokens, position, "assert");
    const Token *token = &tokens->items[position];
    size_t length = strlen("assert");
    if (token->kind != TOKEN_WORD || token->end - token->start < length || is_among(tokens, position, at_compile_time))
        return false;
    return strncasecmp(tokens->text + token->end - length, "assert", length) == 0 &&
           tokens_are(tokens, position + 1, "(") &&
           (follows_statement(tokens, position) || is_among(tokens, position - 1, heads));
}

/* The first `wanted` outside brackets and conditional expressions; not found if a bracket closes first. */
static size_t find_outside_brackets(const Tokens *tokens, size_t position, const char *wanted) {
    static const char *const openers[] = {"(", "[", "{", NULL};
    static const char *const closers[] = {")", "]", "}", ";", NULL};
    static const char *const before_wildcard[] = {"<", ",", NULL};
    int open_questions = 0;
    for (; position < tokens->count; position++) {
        if (tokens_are(tokens, position, "?") && !is_among(tokens, position - 1, before_wildcard))
            open_questions++;
        else if (tokens_are(tokens, position, ":") && open_questions > 0)
            open_questions--;
        else if (tokens_are(tokens, position, wanted))
            return position;
        else if (is_among(tokens, position, closers))
            break;
        else if (is_among(tokens, position, openers))
            position = tokens_closer(tokens, position);
    }
    return tokens->count;
}

static bool read_assertion(const Tokens *tokens, size_t keyword, SourceAssertion *assertion) {
    size_t last = find_outside_brackets(tokens, keyword + 1, ";");
    if (last >= tokens->count || (!tokens->is_java && tokens_closer(tokens, keyword + 1) + 1 != last))
        return false;
    size_t first = keyword + (tokens->is_java ? 1 : 2);
    size_t end = tokens->is_java ? last : last - 1;
    size_t message = find_outside_brackets(tokens, first, tokens->is_java ? ":" : ",");
    end = message < end ? message : end;
    while (tokens_are(tokens, first, "(") && tokens_closer(tokens, first) == end - 1) {
        first++;
        end--;
    }
    *assertion = (SourceAssertion){keyword, last, first, end - 1, !follows_statement(tokens, keyword)};
    return first < end;
}

SourceAssertionList source_assertions(const Tokens *tokens, size_t first, size_t last) {
    SourceAssertionList assertions = {0};
    for (size_t position = first; position <= last && position < tokens->count; position++) {
        SourceAssertion assertion;
        if (names_assertion(tokens, position) && read_assertion(tokens, position, &assertion)) {
            PUSH(assertions, assertion);
            position = assertion.last;
        }
    }
    return assertions;
}

/* The brace that opens the body of a definition with this name, or not found. */
static size_t body_of(const Tokens *tokens, size_t name) {
    static const char *const keywords[] = {"if",  "for",          "while",         "switch", "catch",
                                           "try", "synchronized", "__attribute__", NULL};
    static const char *const other_uses[] = {"new", "record", "@", ".", NULL};
    static const char *const in_throws[] = {",", ".", NULL};
    if (!tokens_are_kind(tokens, name, TOKEN_WORD) || !tokens_are(tokens, name + 1, "(") ||
        is_among(tokens, name, keywords) || (tokens->is_java && is_among(tokens, name - 1, other_uses)))
        return tokens->count;
    size_t next = tokens_closer(tokens, name + 1) + 1;
    if (tokens->is_java && tokens_are(tokens, next, "throws")) {
        while (tokens_are_kind(tokens, next, TOKEN_WORD) || is_among(tokens, next, in_throws))
            next++;
    }
    return tokens_are(tokens, next, "{") ? next : tokens->count;
}

SourceFunctionList source_functions(const Tokens *tokens) {
    SourceFunctionList functions = {0};
    size_t first = 0;
    for (size_t position = 0; position < tokens->count; position++) {
        if (follows_statement(tokens, position) || tokens_are_kind(tokens, position - 1, TOKEN_DIRECTIVE))
            first = position;
        size_t brace = body_of(tokens, position);
        size_t last = tokens_closer(tokens, brace);
        if (last < tokens->count) {
            PUSH(functions, ((SourceFunction){first, position, brace, last}));
            position = last;
        } else if (tokens_are(tokens, position, "(") && tokens_closer(tokens, position) < tokens->count) {
            position = tokens_closer(tokens, position);
        }
    }
    return functions;
}

static bool opens_initialiser(const Tokens *tokens, size_t position) {
    return tokens_are(tokens, position, "{") &&
           (tokens_are(tokens, position - 1, "=") || tokens_are(tokens, position - 1, "]"));
}

IntList source_statement_offsets(const Tokens *tokens) {
    static const char *const continuations[] = {"else", "catch", "finally", "case", "default", ";", NULL};
    static const char *const jumps[] = {"return", "throw", "break", "continue", "goto", NULL};
    IntList offsets = {0};
    size_t statement = tokens->count;
    for (size_t position = 1; position < tokens->count; position++) {
        if (follows_statement(tokens, position) && !is_among(tokens, position, continuations)) {
            if (!tokens_are(tokens, position, "}") || !is_among(tokens, statement, jumps))
                PUSH(offsets, (int)tokens->items[position].start);
            statement = position;
        }
        if (tokens_are(tokens, position, "(") || opens_initialiser(tokens, position))
            position = tokens_closer(tokens, position);
    }
    return offsets;
}

bool source_mentions(const char *text, const char *name, bool is_java) {
    Tokens tokens = tokens_read(text, strlen(text), is_java);
    bool is_found = tokens_find(&tokens, 0, name) < tokens.count;
    tokens_free(&tokens);
    return is_found;
}

int source_last_line(const char *text, int first_line) {
    for (; *text; text++)
        first_line += *text == '\n';
    return first_line;
}
