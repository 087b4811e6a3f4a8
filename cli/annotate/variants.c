/* Finds the C code that another configuration would compile differently. An assert stays in all of them, but was proved
 * for only one. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

bool directive_is(const Tokens *tokens, size_t position, const char *name) {
    if (!tokens_are_kind(tokens, position, TOKEN_DIRECTIVE))
        return false;
    const char *text = tokens->text + tokens->items[position].start + 1;
    return word_starts_with(text + strspn(text, " \t"), name);
}

Tokens directive_words(const Tokens *tokens, size_t position) {
    const Token *token = &tokens->items[position];
    /* Read as Java, a # does not take the rest of the line. */
    return tokens_read(tokens->text + token->start + 1, token->end - token->start - 1, true);
}

static bool is_conditional(const Tokens *tokens, size_t position) {
    return directive_is(tokens, position, "if") || directive_is(tokens, position, "el") ||
           directive_is(tokens, position, "endif");
}

/* GCC ignores these without their flag. With it, each thread has its own variables, and a nest takes no statement. */
static bool is_parallel_pragma(const Tokens *tokens, size_t position) {
    if (tokens_are(tokens, position, "_Pragma") && position + 2 < tokens->count) {
        const char *text = tokens->text + tokens->items[position + 2].start;
        return word_starts_with(text, "\"omp ") || word_starts_with(text, "\"acc ");
    }
    if (!directive_is(tokens, position, "pragma"))
        return false;
    Tokens words = directive_words(tokens, position);
    bool found = tokens_are(&words, 1, "omp") || tokens_are(&words, 1, "acc");
    tokens_free(&words);
    return found;
}

static bool varies(const Tokens *tokens, size_t position) {
    return is_conditional(tokens, position) || directive_is(tokens, position, "include") ||
           is_parallel_pragma(tokens, position);
}

static bool varies_between(const Document *document, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (varies(&document->tokens, i))
            return true;
    /* A macro can build its pragma from its arguments, so any pragma may be a parallel one. */
    return macros_hide(document, first, end, (const char *const[]){"_Pragma", NULL}, ANYWHERE);
}

bool variants_in_function(const Document *document, int line) {
    const Tokens *tokens = &document->tokens;
    size_t first = 0;
    while (first < tokens->count && tokens->items[first].line < line)
        first++;
    return varies_between(document, first, tokens_closer(tokens, tokens_find(tokens, first, "{")));
}

size_t directive_around(const Tokens *tokens, size_t position) {
    int depth = 0;
    while (position-- > 0) {
        if (depth == 0 && (directive_is(tokens, position, "if") || directive_is(tokens, position, "el")))
            return position;
        depth += directive_is(tokens, position, "endif") - directive_is(tokens, position, "if");
    }
    return tokens->count;
}

size_t directive_after_branch(const Tokens *tokens, size_t position) {
    for (int depth = 0; position < tokens->count; position++) {
        if (depth == 0 && (directive_is(tokens, position, "endif") || directive_is(tokens, position, "el")))
            return position;
        depth += directive_is(tokens, position, "if") - directive_is(tokens, position, "endif");
    }
    return tokens->count;
}

static bool is_in_other_branch(const Tokens *tokens, size_t position, size_t definition) {
    size_t branch = directive_around(tokens, position);
    return branch < tokens->count && branch != directive_around(tokens, definition);
}

static bool is_named_in_other_branch(const Document *document, const char *name, size_t definition) {
    const Tokens *tokens = &document->tokens;
    for (size_t first = 0, last = 0; last < tokens->count; last++) {
        if (!is_conditional(tokens, last))
            continue;
        if (macros_may_name(document, tokens, first, last, name) && is_in_other_branch(tokens, first, definition))
            return true;
        first = last + 1;
    }
    return false;
}

static bool is_named_in_varying_body(const Document *document, const char *name) {
    const Tokens *tokens = &document->tokens;
    for (size_t open = tokens_find(tokens, 0, "{"); open < tokens->count;) {
        size_t close = tokens_closer(tokens, open);
        if (varies_between(document, open, close) && macros_may_name(document, tokens, open, close, name))
            return true;
        open = tokens_find(tokens, close, "{");
    }
    return false;
}

bool variants_among_callers(const Document *document, const char *name, size_t definition) {
    return !document->is_java &&
           (is_named_in_other_branch(document, name, definition) || is_named_in_varying_body(document, name));
}
