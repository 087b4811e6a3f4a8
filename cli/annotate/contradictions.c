/* `assert(p != NULL)` above `if (p == NULL) return -1;` may be true of today's callers, but the author has said that a
 * null pointer is to be handled. This finds the tests whose outcome an assert would settle. Both sides of each
 * comparison are read as a sum, so that `i < n` meets `n <= i` and `i + 1 > n`. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

/* No sum of a file's literals overflows if each is at most this. */
#define LARGEST_NUMBER (1LL << 32)

/* `added - subtracted + constant`, compared with zero. */
typedef struct {
    Words added;
    Words subtracted;
    long long constant;
    bool is_vague; /* It has a constant whose value is not known here. */
    bool holds_below, holds_at, holds_above;
} Comparison;

static void add_sum(const Document *document, const Tokens *tokens, Range range, int sign, Comparison *comparison);

static void add_term(const Document *document, const Tokens *tokens, Range range, int sign, Comparison *comparison) {
    /* A bracket that is followed by a name is a cast. */
    size_t closer = tokens_closer(tokens, range.first);
    if (closer + 1 < range.end && tokens_are_kind(tokens, closer + 1, TOKEN_WORD))
        range.first = closer + 1;
    bool is_single = range.first + 1 == range.end;
    bool is_literal = tokens_are_kind(tokens, range.end - 1, TOKEN_LITERAL) && (is_single || closer + 2 == range.end);
    long long value;
    if (range.first >= range.end || (is_single && syntax_is_any(tokens, range.first, "NULL null nullptr false")))
        return;
    if (tokens_are(tokens, range.first, "(") && closer + 1 == range.end) {
        add_sum(document, tokens, (Range){range.first + 1, closer}, sign, comparison);
    } else if (is_single &&
               (syntax_number(tokens, range.first, &value) || numbers_evaluate(document, tokens, range, &value)) &&
               value <= LARGEST_NUMBER) {
        comparison->constant += sign * value;
    } else if (is_literal || constants_has(document, tokens, range.first) ||
               constants_has(document, tokens, range.end - 1)) {
        comparison->is_vague = true;
    } else {
        Words parts = {0};
        for (size_t i = range.first; i < range.end; i++)
            words_take(&parts, syntax_spelling(tokens, i));
        words_take(sign > 0 ? &comparison->added : &comparison->subtracted, words_joined(&parts));
        words_free(&parts);
    }
}

static void add_sum(const Document *document, const Tokens *tokens, Range range, int sign, Comparison *comparison) {
    for (int own_sign = sign; range.first < range.end;) {
        size_t end = syntax_find(tokens, range, "+ -");
        add_term(document, tokens, (Range){range.first, end}, own_sign, comparison);
        own_sign = tokens_are(tokens, end, "-") ? -sign : sign;
        range.first = end + 1;
    }
}

/* A value that is taken as true or false is compared with zero. */
static Comparison comparison_of(const Document *document, const Tokens *tokens, Test test) {
    Comparison comparison = {.holds_below = true, .holds_above = true};
    add_sum(document, tokens, (Range){test.range.first, test.comparison}, 1, &comparison);
    if (test.comparison < test.range.end) {
        add_sum(document, tokens, (Range){test.comparison + 1, test.range.end}, -1, &comparison);
        comparison.holds_below = syntax_is_any(tokens, test.comparison, "< <= !=");
        comparison.holds_at = syntax_is_any(tokens, test.comparison, "<= >= ==");
        comparison.holds_above = syntax_is_any(tokens, test.comparison, "> >= !=");
    }
    words_sort(&comparison.added);
    words_sort(&comparison.subtracted);
    return comparison;
}

static void comparison_free(Comparison *comparison) {
    words_free(&comparison->added);
    words_free(&comparison->subtracted);
}

static bool are_same(const Words *one, const Words *other) {
    bool is_same = one->count == other->count;
    for (size_t i = 0; i < one->count && is_same; i++)
        is_same = strcmp(one->items[i], other->items[i]) == 0;
    return is_same;
}

static bool holds(const Comparison *comparison, long long sum) {
    long long value = sum + comparison->constant;
    return value < 0 ? comparison->holds_below : value == 0 ? comparison->holds_at : comparison->holds_above;
}

/* Each comparison changes its outcome at one value, so it is enough to try those two and their neighbours. */
static bool settles(const Comparison *fact, const Comparison *test) {
    int sign = 0;
    if (are_same(&fact->added, &test->added) && are_same(&fact->subtracted, &test->subtracted))
        sign = 1;
    else if (are_same(&fact->added, &test->subtracted) && are_same(&fact->subtracted, &test->added))
        sign = -1;
    if (sign == 0 || fact->added.count + fact->subtracted.count == 0)
        return false;
    if (fact->is_vague || test->is_vague)
        return true;

    /* Types are not known here, and `n != 0` settles `n > 0` when n is unsigned. */
    bool may_be_unsigned = fact->holds_below && fact->holds_above && fact->constant == 0 && !fact->subtracted.count;
    long long turns[] = {-fact->constant, -sign * test->constant};
    bool is_seen[2] = {false, false};
    for (int i = 0; i < 2; i++)
        for (long long sum = turns[i] - 1; sum <= turns[i] + 1; sum++)
            if (holds(fact, sum) && (sum >= 0 || !may_be_unsigned))
                is_seen[holds(test, sign * sum)] = true;
    return !is_seen[false] || !is_seen[true];
}

static bool is_settled_by(const Document *document, const char *text, const Comparison *test) {
    Tokens tokens = syntax_read(text, strlen(text), document->is_java);
    Range whole = {0, tokens.count};
    bool has_alternatives = tokens_find(&tokens, 0, "||") < tokens.count;
    bool found = false;
    while (whole.first < whole.end && !has_alternatives && !found) {
        Range part = {whole.first, syntax_find(&tokens, whole, "&&")};
        whole.first = part.end + 1;
        bool is_negated = tokens_are(&tokens, part.first, "!");
        part.first += is_negated;
        Comparison fact = comparison_of(document, &tokens,
                                        (Test){.range = part, .comparison = syntax_find(&tokens, part, COMPARISONS)});
        if (is_negated) {
            fact.holds_below = !fact.holds_below;
            fact.holds_at = !fact.holds_at;
            fact.holds_above = !fact.holds_above;
        }
        found = settles(&fact, test);
        comparison_free(&fact);
    }
    tokens_free(&tokens);
    return found;
}

static bool settles_test_in(const Document *document, const char *text, const Tokens *tokens, Range range) {
    Tests tests = syntax_tests(tokens, range);
    bool found = false;
    for (size_t i = 0; i < tests.count && !found; i++) {
        Comparison test = comparison_of(document, tokens, tests.items[i]);
        test.is_vague |= tokens_are(tokens, tests.items[i].owner, "switch");
        found = is_settled_by(document, text, &test);
        comparison_free(&test);
    }
    free(tests.items);
    return found;
}

/* `RETURN_IF_NEGATIVE(n)` and `unlikely(p)` test their arguments in a way that cannot be seen here. */
static bool settles_hidden_test_in(const Document *document, const char *text, Range range) {
    static const char *const testing[] = {"if", "?", "__builtin_expect", NULL};
    const Tokens *tokens = &document->expressions;
    bool found = false;
    for (size_t i = range.first; i < range.end && !found; i++) {
        if (!tokens_are(tokens, i + 1, "(") || tokens_are(tokens, i, "assert") ||
            !(syntax_is_any(tokens, i, "requireNonNull checkNotNull notNull") ||
              macros_expand_to(document, tokens, i, testing)))
            continue;
        for (Range rest = {i + 2, tokens_closer(tokens, i + 1)}; rest.first < rest.end && !found;) {
            Range argument = {rest.first, syntax_find(tokens, rest, ",")};
            Comparison test = {.is_vague = true};
            add_sum(document, tokens, argument, 1, &test);
            found = is_settled_by(document, text, &test);
            comparison_free(&test);
            rest.first = argument.end + 1;
        }
    }
    return found;
}

bool contradicts_test_in(const Document *document, const Fact *fact, Range range) {
    return settles_test_in(document, fact->text, &document->expressions, range);
}

bool contradicts_test_below(const Document *document, const Fact *fact) {
    const Tokens *tokens = &document->expressions;
    Range below = {syntax_position_at(tokens, fact->site.offset), tokens->count};
    below.end =
        fact->site.open_offset ? syntax_position_at(tokens, fact->site.close_offset) : syntax_find(tokens, below, "}");
    below = fact->role == ATTRIBUTE ? fact->body : below;
    return contradicts_test_in(document, fact, below) || settles_hidden_test_in(document, fact->text, below);
}

bool contradicts_condition(const Document *document, const char *fact, const char *condition) {
    Tokens tokens = syntax_read(condition, strlen(condition), document->is_java);
    bool found = settles_test_in(document, fact, &tokens, (Range){0, tokens.count});
    tokens_free(&tokens);
    return found;
}
