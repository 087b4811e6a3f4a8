/* The compiler has turned `'0'`, `SIZE` and the length of an array into numbers before Holdfast sees them. `n <= 4096`
 * tells a reader less than `n <= SIZE`, and is false once SIZE has grown. So a fact's number is looked for among what
 * the function compares with, and among the arrays that it indexes. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"
#include "common/source_text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_EXPRESSION = 16, LARGEST_SHIFT = 30 };

static bool character_value(const Tokens *tokens, size_t position, long long *value) {
    static const char escapes[] = "n\nt\tr\r\\\\''";
    const char *text = tokens->text + tokens->items[position].start;
    const char *escape = text[0] == '\'' && text[1] == '\\' ? strchr(escapes, text[2]) : NULL;
    bool is_escape = escape && (escape - escapes) % 2 == 0 && *escape && text[3] == '\'';
    *value = is_escape ? escape[1] : text[1];
    return is_escape || (text[0] == '\'' && text[1] >= ' ' && text[1] != '\\' && text[2] == '\'');
}

static bool evaluate(const Document *document, const Tokens *tokens, Range range, int depth, long long *value);

static bool evaluate_name(const Document *document, const char *name, int depth, long long *value) {
    const char *definition = json_text(json_field(document->macros, name), NULL);
    json_object *known = json_field(document->values, name);
    if (!definition) {
        *value = json_object_get_int64(known);
        return json_object_is_type(known, json_type_int) && !json_field(document->array_sizes, name);
    }
    /* A macro with several definitions has them one after another, which is no expression. */
    Tokens tokens = syntax_read(definition, strlen(definition), true);
    bool is_known = evaluate(document, &tokens, (Range){0, tokens.count}, depth + 1, value);
    tokens_free(&tokens);
    return is_known;
}

static bool evaluate(const Document *document, const Tokens *tokens, Range range, int depth, long long *value) {
    static const char *const weakest_first[] = {"<<", "+", "*", NULL};
    if (range.first >= range.end || range.end > tokens->count || depth > DEEPEST_EXPRESSION)
        return false;
    if (range.first + 1 == range.end && tokens_are_kind(tokens, range.first, TOKEN_WORD))
        return evaluate_name(document, source_spelling(tokens, range.first, range.first), depth, value);
    /* `n <= 8U` is false of a negative n. */
    if (range.first + 1 == range.end)
        return ((syntax_number(tokens, range.first, value) &&
                 !strpbrk(source_spelling(tokens, range.first, range.first), "uU")) ||
                character_value(tokens, range.first, value)) &&
               *value <= INT32_MAX;
    for (const char *const *sign = weakest_first; *sign; sign++) {
        size_t middle = syntax_find(tokens, range, *sign);
        long long right;
        if (middle == range.end)
            continue;
        if (!evaluate(document, tokens, (Range){range.first, middle}, depth + 1, value) ||
            !evaluate(document, tokens, (Range){middle + 1, range.end}, depth + 1, &right) ||
            (**sign == '<' && right > LARGEST_SHIFT))
            return false;
        *value = **sign == '+' ? *value + right : **sign == '*' ? *value * right : *value << right;
        return *value <= INT32_MAX;
    }
    return tokens_are(tokens, range.first, "(") && tokens_closer(tokens, range.first) == range.end - 1 &&
           evaluate(document, tokens, (Range){range.first + 1, range.end - 1}, depth + 1, value);
}

bool numbers_evaluate(const Document *document, const Tokens *tokens, Range range, long long *value) {
    return evaluate(document, tokens, range, 0, value);
}

/* A fact that ends in a comparison with a number, and the words that have been found for it. */
typedef struct {
    json_object *function;
    const char *left, *sign;
    long long number;
    bool is_signed;
    Respelling found;
    bool is_ambiguous;
} Search;

/* `i <= 7` is `i < 8`. NULL when the value is too far off. */
static const char *sign_for(const Search *search, long long value) {
    static const struct {
        const char *before, *after;
        int step;
    } SHIFTS[] = {{"<=", "<", 1}, {"<", "<=", -1}, {">=", ">", -1}, {">", ">=", 1}};

    for (size_t i = 0; i < sizeof SHIFTS / sizeof *SHIFTS; i++)
        if (strcmp(search->sign, SHIFTS[i].before) == 0 && value == search->number + SHIFTS[i].step)
            return SHIFTS[i].after;
    return value == search->number ? search->sign : NULL;
}

static void offer(Search *search, long long value, const char *words, const char *constant) {
    const char *sign = sign_for(search, value);
    /* A variable of the function may have the name of a constant or an array outside it. */
    json_object *variable = constant ? body_variable(search->function, constant) : NULL;
    if (!sign || results_text_is(variable, "kind", "parameter") || results_text_is(variable, "kind", "local"))
        return;
    const char *text = arena_format("%s %s %s", search->left, sign, words);
    search->is_ambiguous |= search->found.text && strcmp(search->found.text, text) != 0;
    search->found = (Respelling){text, constant};
}

static void offer_operands(const Document *document, Range body, Search *search) {
    const Tokens *tokens = &document->expressions;
    Tests tests = syntax_tests(tokens, body);
    for (const Test *test = tests.items; test < tests.items + tests.count; test++) {
        Range sides[] = {{test->range.first, test->comparison}, {test->comparison + 1, test->range.end}};
        for (int i = 0; i < 2 && !test->is_asserted; i++) {
            long long value;
            if (sides[i].first + 1 != sides[i].end || !numbers_evaluate(document, tokens, sides[i], &value))
                continue;
            const char *words = source_spelling(tokens, sides[i].first, sides[i].first);
            offer(search, value, words, tokens_are_kind(tokens, sides[i].first, TOKEN_WORD) ? words : NULL);
        }
    }
    free(tests.items);
}

/* The one token that gives the array its length where this file declares it, or "not found". */
static size_t declared_length(const Tokens *tokens, const char *array) {
    size_t name = tokens_find(tokens, 0, array);
    bool is_declaration = (tokens_are_kind(tokens, name - 1, TOKEN_WORD) || syntax_is_any(tokens, name - 1, "* ,")) &&
                          !tokens_are(tokens, name - 1, "return");
    return is_declaration && tokens_are(tokens, name + 1, "[") && tokens_are(tokens, name + 3, "]") ? name + 2
                                                                                                    : tokens->count;
}

/* A negative number that is compared with a `sizeof` becomes a large one, so that needs a cast. */
static void offer_array(const Document *document, size_t name, Search *search) {
    const Tokens *tokens = &document->expressions;
    const char *array = source_spelling(tokens, name, name);
    json_object *length = json_field(document->values, array);
    if (!json_object_is_type(length, json_type_int) || !json_field(document->array_sizes, array))
        return;
    size_t declared = declared_length(tokens, array);
    long long value;
    bool is_declared_so = numbers_evaluate(document, tokens, (Range){declared, declared + 1}, &value) &&
                          value == json_object_get_int64(length);
    size_t first = name;
    while (syntax_is_any(tokens, first - 1, "-> .") && tokens_are_kind(tokens, first - 2, TOKEN_WORD))
        first -= 2;
    const char *whole = source_spelling(tokens, first, name);
    const char *size = arena_format("sizeof %s / sizeof %s[0]", whole, whole);
    if (document->is_java)
        size = arena_format("%s.length", whole);
    else if (is_declared_so)
        size = source_spelling(tokens, declared, declared);
    else if (search->is_signed)
        size = arena_format("(long)(%s)", size);
    offer(search, json_object_get_int64(length), size, array);
}

Respelling numbers_respell(const Document *document, json_object *function, const Fact *fact) {
    Tokens words = syntax_read(fact->text, strlen(fact->text), document->is_java);
    size_t sign = syntax_find(&words, (Range){0, words.count}, COMPARISONS);
    Search search = {.function = function};
    if (sign > 0 && sign + 2 == words.count && syntax_number(&words, sign + 1, &search.number) && search.number > 1) {
        search.left = source_spelling(&words, 0, sign - 1);
        search.sign = source_spelling(&words, sign, sign);
        search.is_signed = json_text(json_field(body_variable(function, search.left), "type"), "i")[0] != 'u';
        const Tokens *tokens = &document->expressions;
        offer_operands(document, fact->body, &search);
        for (size_t i = tokens_find(tokens, fact->body.first, "{"); i < fact->body.end; i++)
            if (tokens_are_kind(tokens, i, TOKEN_WORD) && tokens_are(tokens, i + 1, "["))
                offer_array(document, i, &search);
    }
    tokens_free(&words);
    return search.is_ambiguous ? (Respelling){0} : search.found;
}
