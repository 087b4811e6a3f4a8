/* An invariant such as `i <= n || i == 0` says much at a loop's head, and nothing in the body of `while (i < n)`. This
 * recognises the plain cases by their spelling; one that it misses only costs the reader a line. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

/* The tokens from `first` to before `end` with nothing between them, and `edge` at both ends. */
static char *squeezed(const Tokens *tokens, size_t first, size_t end, const char *edge) {
    char *text = alloc_copy(edge);
    for (size_t i = first; i < end && i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        char *longer = alloc_format("%s%.*s", text, (int)(token->end - token->start), tokens->text + token->start);
        free(text);
        text = longer;
    }
    char *closed = alloc_format("%s%s", text, edge);
    free(text);
    return closed;
}

static bool has_conjunct(const char *test, const char *left, const char *sign, const char *right) {
    char *conjunct = alloc_format("&&%s%s%s&&", left, sign, right);
    bool found = strstr(test, conjunct) != NULL;
    free(conjunct);
    return found;
}

static bool implies_order(const char *test, const char *low, const char *high, bool is_strict) {
    return has_conjunct(test, low, "<", high) || has_conjunct(test, high, ">", low) ||
           (!is_strict && (has_conjunct(test, low, "<=", high) || has_conjunct(test, high, ">=", low)));
}

/* Cuts the comparison at its operator. The `>` of `->` is none. */
static bool implies(const char *test, char *comparison) {
    char *sign = strpbrk(comparison, "<>");
    while (sign && sign > comparison && sign[-1] == '-')
        sign = strpbrk(sign + 1, "<>");
    if (!sign)
        return false;
    bool is_less = *sign == '<';
    bool is_strict = sign[1] != '=';
    const char *right = sign + (is_strict ? 1 : 2);
    *sign = '\0';
    if (!is_less && !is_strict && strcmp(right, "-1") == 0)
        right = "0";
    return is_less ? implies_order(test, comparison, right, is_strict)
                   : implies_order(test, right, comparison, is_strict);
}

bool repeats_loop_test(const Tokens *tokens, size_t keyword, const char *text) {
    size_t first = keyword + 2;
    size_t end = tokens_closer(tokens, keyword + 1);
    if (tokens_are(tokens, keyword, "for")) {
        first = tokens_find(tokens, keyword, ";") + 1;
        end = first < end ? tokens_find(tokens, first, ";") : first;
    } else if (!tokens_are(tokens, keyword, "while")) {
        return false;
    }
    char *test = squeezed(tokens, first, end, "&&");
    Tokens fact = tokens_read(text, strlen(text), tokens->is_java);
    char *alternatives = squeezed(&fact, 0, fact.count, "");
    bool repeats = false;
    for (char *rest = alternatives; rest && !repeats && !strstr(test, "||");)
        repeats = implies(test, strsep(&rest, "|"));
    free(alternatives);
    tokens_free(&fact);
    free(test);
    return repeats;
}

bool repeats_itself(const char *text) {
    Tokens tokens = syntax_read(text, strlen(text), false);
    char *first = syntax_spelling(&tokens, 0);
    bool repeats = tokens.count == 3 && tokens_are(&tokens, 2, first);
    free(first);
    tokens_free(&tokens);
    return repeats;
}
