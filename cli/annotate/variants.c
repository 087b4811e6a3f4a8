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

static bool varies(const Tokens *tokens, size_t position) {
    return directive_is(tokens, position, "if") || directive_is(tokens, position, "el") ||
           directive_is(tokens, position, "endif") || directive_is(tokens, position, "include");
}

static bool varies_between(const Tokens *tokens, size_t first, size_t end) {
    while (first < end && !varies(tokens, first))
        first++;
    return first < end;
}

bool variants_in_function(const Tokens *tokens, int line) {
    size_t first = 0;
    while (first < tokens->count && tokens->items[first].line < line)
        first++;
    return varies_between(tokens, first, tokens_closer(tokens, tokens_find(tokens, first, "{")));
}

/* The directive that opens the innermost branch around a token; the count of tokens when there is none. */
static size_t branch_around(const Tokens *tokens, size_t position) {
    int depth = 0;
    while (position-- > 0) {
        if (depth == 0 && (directive_is(tokens, position, "if") || directive_is(tokens, position, "el")))
            return position;
        depth += directive_is(tokens, position, "endif") - directive_is(tokens, position, "if");
    }
    return tokens->count;
}

static bool is_in_other_branch(const Tokens *tokens, size_t position, size_t definition) {
    size_t branch = branch_around(tokens, position);
    return branch < tokens->count && branch != branch_around(tokens, definition);
}

bool variants_among_callers(const Tokens *tokens, size_t name) {
    if (name >= tokens->count)
        return false;
    const Token *token = &tokens->items[name];
    char *spelling = alloc_prefix(tokens->text + token->start, token->end - token->start);
    bool found = false;
    for (size_t open = tokens_find(tokens, 0, "{"); open < tokens->count && !found;) {
        size_t close = tokens_closer(tokens, open);
        size_t use = open;
        while (use < close && !tokens_are(tokens, use, spelling))
            use++;
        found = use < close && (varies_between(tokens, open, close) || is_in_other_branch(tokens, open, name));
        open = tokens_find(tokens, close, "{");
    }
    free(spelling);
    return found;
}
