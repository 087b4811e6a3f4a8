/* The engine does not model a `double` or a struct that is passed by value, but a call must pass one. So this reads the
 * function's parameters from its source. */
#include "cli/reproduce/draft.h"
#include "common/fs.h"
#include "common/tokens.h"

#include <stdlib.h>

/* For `struct point p` that is `(struct point){0}`. Anything with a star or brackets is a pointer. */
static const char *zero_for(const Tokens *tokens, size_t first, size_t end) {
    TextList words = {0};
    for (size_t i = first; i < end; i++) {
        if (!tokens_are_kind(tokens, i, TOKEN_WORD))
            return "0";
        Token token = tokens->items[i];
        if (i + 1 < end && !tokens_are(tokens, i, "register"))
            lines_add(&words, "%.*s", (int)(token.end - token.start), tokens->text + token.start);
    }
    return words.count > 0 ? arena_format("(%s){0}", texts_joined(words, " ")) : "0";
}

static TextList zeros_between(const Tokens *tokens, size_t opener) {
    TextList zeros = {0};
    size_t closer = tokens_closer(tokens, opener);
    size_t first = opener + 1;
    for (size_t i = first; i <= closer && closer < tokens->count; i++) {
        if (tokens_are_kind(tokens, i, TOKEN_DIRECTIVE))
            return (TextList){0};
        if (tokens_are(tokens, i, "(") || tokens_are(tokens, i, "["))
            i = tokens_closer(tokens, i);
        if (i != closer && !tokens_are(tokens, i, ","))
            continue;
        bool is_none =
            i == first || tokens_are(tokens, first, ".") || (i == first + 1 && tokens_are(tokens, first, "void"));
        if (!is_none)
            PUSH(zeros, zero_for(tokens, first, i));
        first = i + 1;
    }
    return zeros;
}

TextList c_zeros_for_parameters(json_object *call) {
    size_t size;
    char *text = fs_read_file(json_text(json_field(call, "source"), ""), &size);
    if (!text)
        return (TextList){0};
    Tokens tokens = tokens_read(text, size, false);
    TextList zeros = {0};
    for (size_t i = 0; i < tokens.count && zeros.count == 0; i++) {
        if (tokens.items[i].line == results_line(call) && tokens_are(&tokens, i, results_text(call, "function")) &&
            tokens_are(&tokens, i + 1, "("))
            zeros = zeros_between(&tokens, i + 1);
    }
    tokens_free(&tokens);
    free(text);
    return zeros;
}
