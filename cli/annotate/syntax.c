/* Reads operators and conditions from tokens, as far as that is possible without types or the preprocessor. */
#include "cli/annotate/syntax.h"

#include "cli/words.h"
#include "common/alloc.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_BRACKETS = 200 };

static size_t length_of_operator(const char *text) {
    static const char *const operators[] = {">>>=", ">>>", "<<=", ">>=", "->", "++", "--", "<<",
                                            ">>",   "<=",  ">=",  "==",  "!=", "&&", "||", "+=",
                                            "-=",   "*=",  "/=",  "%=",  "&=", "|=", "^=", NULL};
    for (const char *const *candidate = operators; *candidate; candidate++)
        if (word_starts_with(text, *candidate))
            return strlen(*candidate);
    return 1;
}

Tokens syntax_read(const char *text, size_t size, bool is_java) {
    Tokens tokens = tokens_read(text, size, is_java);
    size_t kept = 0;
    for (size_t i = 0; i < tokens.count;) {
        Token token = tokens.items[i];
        size_t length = token.kind == TOKEN_PUNCTUATION ? length_of_operator(text + token.start) : 1;
        token.end += length - 1;
        tokens.items[kept++] = token;
        i += length;
    }
    tokens.count = kept;
    return tokens;
}

char *syntax_spelling(const Tokens *tokens, size_t position) {
    if (position >= tokens->count)
        return alloc_copy("");
    const Token *token = &tokens->items[position];
    return alloc_prefix(tokens->text + token->start, token->end - token->start);
}

bool syntax_is_any(const Tokens *tokens, size_t position, const char *spellings) {
    if (position >= tokens->count)
        return false;
    const Token *token = &tokens->items[position];
    while (*spellings) {
        size_t length = strcspn(spellings, " ");
        if (length == token->end - token->start && memcmp(spellings, tokens->text + token->start, length) == 0)
            return true;
        spellings += length + (spellings[length] == ' ');
    }
    return false;
}

size_t syntax_find(const Tokens *tokens, Range range, const char *spellings) {
    for (size_t i = range.first; i < range.end; i++) {
        if (syntax_is_any(tokens, i, spellings))
            return i;
        if (syntax_is_any(tokens, i, "( [ {"))
            i = tokens_closer(tokens, i);
    }
    return range.end;
}

bool syntax_starts_assert(const Tokens *tokens, size_t position) {
    if (tokens->is_java) {
        size_t method = syntax_is_any(tokens, position, "Objects Preconditions") ? position + 2 : position;
        return syntax_is_any(tokens, method, "assert requireNonNull checkNotNull checkArgument checkInvariants");
    }
    char *name = syntax_spelling(tokens, position);
    bool starts = fnmatch("@(*assert|check_*_invariants)", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
    free(name);
    return starts;
}

size_t syntax_position_at(const Tokens *tokens, size_t offset) {
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tokens->items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool syntax_number(const Tokens *tokens, size_t position, long long *value) {
    if (!tokens_are_kind(tokens, position, TOKEN_LITERAL))
        return false;
    char *spelling = syntax_spelling(tokens, position);
    char *end;
    errno = 0;
    *value = strtoll(spelling, &end, 0);
    bool is_number = errno == 0 && end > spelling && !end[strspn(end, "uUlL")];
    free(spelling);
    return is_number;
}

typedef struct {
    const Tokens *tokens;
    Tests tests;
    int depth;
    size_t assert_end; /* The end of the latest assert. */
} Finder;

static void find_tests(Finder *finder, Range range, size_t owner, bool is_condition);

/* A piece of an expression with no `&&`, `||`, `?` or assignment outside its brackets. */
static void find_in_operand(Finder *finder, Range range, size_t owner, bool is_condition) {
    const Tokens *tokens = finder->tokens;
    size_t comparison = syntax_find(tokens, range, COMPARISONS);
    for (; comparison == range.end && range.first < range.end && tokens_are(tokens, range.first, "!"); range.first++)
        is_condition = true;
    if (range.first >= range.end)
        return;
    if (tokens_are(tokens, range.first, "(") && tokens_closer(tokens, range.first) == range.end - 1) {
        find_tests(finder, (Range){range.first + 1, range.end - 1}, owner, is_condition);
        return;
    }
    if (is_condition || comparison < range.end) {
        Tests *tests = &finder->tests;
        tests->items = alloc_resize(tests->items, tests->count + 1, sizeof *tests->items);
        tests->items[tests->count++] = (Test){range, comparison, owner, range.first < finder->assert_end};
    }
    for (size_t open = range.first; (open = syntax_find(tokens, (Range){open, range.end}, "( [")) < range.end;) {
        size_t close = tokens_closer(tokens, open);
        find_tests(finder, (Range){open + 1, close < range.end ? close : range.end}, open - 1, false);
        open = close;
    }
}

static void find_tests(Finder *finder, Range range, size_t owner, bool is_condition) {
    static const char separators[] = "; , { } : ? && || return else do assert if while for switch " ASSIGNMENTS;
    const Tokens *tokens = finder->tokens;
    if (finder->depth == DEEPEST_BRACKETS)
        return;
    finder->depth++;
    for (size_t first = range.first; first < range.end;) {
        size_t end = syntax_find(tokens, (Range){first, range.end}, separators);
        bool is_middle_of_for =
            tokens_are(tokens, owner, "for") && tokens_are(tokens, first - 1, ";") && tokens_are(tokens, end, ";");
        bool decides = is_condition || is_middle_of_for || syntax_is_any(tokens, first - 1, "&& ||") ||
                       syntax_is_any(tokens, end, "&& || ?");
        find_in_operand(finder, (Range){first, end}, owner, decides);
        first = end + 1;
        if (tokens_are(tokens, end, "assert"))
            finder->assert_end = syntax_find(tokens, (Range){first, range.end}, ";");
        if (first < range.end && syntax_is_any(tokens, end, "if while for switch") && tokens_are(tokens, first, "(")) {
            size_t close = tokens_closer(tokens, first);
            find_tests(finder, (Range){first + 1, close}, end, !tokens_are(tokens, end, "for"));
            first = close + 1;
        }
    }
    finder->depth--;
}

Tests syntax_tests(const Tokens *tokens, Range range) {
    Finder finder = {.tokens = tokens};
    find_tests(&finder, range, tokens->count, false);
    return finder.tests;
}
