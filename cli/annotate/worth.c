/* Most true facts are not worth a line. `i >= 0` in `for (i = 0; i < n; i++)` is true by the loop's form: nothing there
 * moves i towards the bound. `w <= r` beside `s[w++] = s[r]` is another matter. An access rests on it, and an edit to
 * the step of either variable breaks it. This tells the two apart by how the code assigns and uses a fact's variables.
 */
#include "cli/annotate/annotate.h"
#include "common/source_text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IN_FUNCTION = 4, MOST_AT_ENTRY = 3, MOST_IN_LOOP = 2, MOST_AT_RETURN = 1 };

/* How some code changes a variable. */
enum { GROWS = 1, SHRINKS = 2, IS_COMPUTED = 4, IS_SET_TO_CONSTANT = 8 };

static bool is_mention(const Tokens *tokens, size_t position, const char *name, bool is_field) {
    return tokens_are(tokens, position, name) && syntax_is_any(tokens, position - 1, "-> .") == is_field;
}

/* In `*p = x` the variable stays as it is; in `char *p = x` and `*p++ = x` it does not. */
static bool is_dereferenced(const Tokens *tokens, size_t position) {
    return tokens_are(tokens, position - 1, "*") && !tokens_are_kind(tokens, position - 2, TOKEN_WORD) &&
           !tokens_are_kind(tokens, position - 2, TOKEN_LITERAL) && !tokens_are(tokens, position - 2, "]");
}

static unsigned change_at(const Document *document, size_t position) {
    const Tokens *tokens = &document->expressions;
    if (tokens_are(tokens, position - 1, "++") || tokens_are(tokens, position + 1, "++"))
        return GROWS;
    if (tokens_are(tokens, position - 1, "--") || tokens_are(tokens, position + 1, "--"))
        return SHRINKS;
    if (!syntax_is_any(tokens, position + 1, ASSIGNMENTS) || is_dereferenced(tokens, position))
        return 0;
    if (syntax_is_any(tokens, position + 1, "+= *= <<= |="))
        return GROWS;
    if (syntax_is_any(tokens, position + 1, "-="))
        return SHRINKS;
    size_t value = position + 2 + tokens_are(tokens, position + 2, "-");
    bool is_constant = tokens_are_kind(tokens, value, TOKEN_LITERAL) || constants_has(document, tokens, value);
    return is_constant && syntax_is_any(tokens, value + 1, "; , )") ? IS_SET_TO_CONSTANT : IS_COMPUTED;
}

/* Whether the name decides which memory is reached, or is a divisor or the count of a shift. */
static bool is_risky_use(const Tokens *tokens, Range range, size_t position) {
    static const char takers[] =
        "charAt codePointAt setCharAt substring subSequence get set arraycopy copyOf copyOfRange "
        "String memcpy memmove memset memcmp strncpy strncmp";
    if (is_dereferenced(tokens, position) || syntax_is_any(tokens, position + 1, "[ ->") ||
        syntax_is_any(tokens, position - 1, "/ % << >> >>>"))
        return true;
    for (size_t open = position; open-- > range.first && !syntax_is_any(tokens, open, "; { }");) {
        bool is_access =
            tokens_are(tokens, open, "[") || (tokens_are(tokens, open, "(") && syntax_is_any(tokens, open - 1, takers));
        if (is_access && tokens_closer(tokens, open) > position)
            return true;
    }
    return false;
}

/* One variable of a fact, and what the code does with it. */
typedef struct {
    const char *name;
    bool is_field;
    unsigned danger; /* the changes that could make the fact false */
} Operand;

typedef LIST(Operand) OperandList;

static OperandList operands_of(const Tokens *words) {
    OperandList operands = {0};
    size_t sign = syntax_find(words, (Range){0, words->count}, COMPARISONS);
    for (size_t i = 0; i < words->count; i++) {
        if (!tokens_are_kind(words, i, TOKEN_WORD) || syntax_is_any(words, i + 1, "-> .") ||
            syntax_is_any(words, i, "NULL null"))
            continue;
        bool is_lesser = (i < sign) == syntax_is_any(words, sign, "< <=");
        unsigned toward = is_lesser != tokens_are(words, i - 1, "-") ? GROWS : SHRINKS;
        /* One index that is set to another is no more negative than that one. */
        bool is_sign = sign + 2 == words->count && tokens_are(words, sign + 1, "0") && toward == SHRINKS;
        Operand operand = {source_spelling(words, i, i), syntax_is_any(words, i - 1, "-> ."),
                           (is_sign ? 0 : IS_COMPUTED) |
                               (syntax_is_any(words, sign, "== !=") ? GROWS | SHRINKS : toward)};
        PUSH(operands, operand);
    }
    return operands;
}

static int count_changes(const Document *document, Range range, Operand operand, unsigned kinds) {
    int count = 0;
    for (size_t i = range.first; i < range.end; i++)
        count +=
            is_mention(&document->expressions, i, operand.name, operand.is_field) && change_at(document, i) & kinds;
    return count;
}

static bool has_risky_use(const Tokens *tokens, Range range, Operand operand) {
    for (size_t i = range.first; i < range.end; i++)
        if (is_mention(tokens, i, operand.name, operand.is_field) && is_risky_use(tokens, range, i))
            return true;
    return false;
}

typedef struct {
    Range header, body;
} Loop;

/* A body that a macro may end anywhere is taken to reach to the end of the function. */
static Loop loop_at(const Document *document, size_t keyword, size_t function_end) {
    const Tokens *tokens = &document->expressions;
    size_t first = tokens_are(tokens, keyword, "do") ? keyword + 1 : tokens_closer(tokens, keyword + 1) + 1;
    size_t end = tokens_statement_end(tokens, first);
    return (Loop){{keyword, first}, {first, end < function_end ? end : function_end}};
}

static bool follows_from_test(const Document *document, const Fact *fact, Range header) {
    const Tokens *tokens = &document->expressions;
    Range test = {header.first + 2, header.end - 1};
    if (tokens_are(tokens, header.first, "for")) {
        test.first = syntax_find(tokens, test, ";") + 1;
        test.end = syntax_find(tokens, test, ";");
    }
    return test.first < test.end &&
           contradicts_condition(document, source_spelling(tokens, test.first, test.end - 1), fact->text);
}

/* The body must be able to break it, and something must rest on the variable that could. A bound on the loop's own
 * counter is what a reader expects. */
static Use use_in_loop(const Document *document, const Fact *fact, OperandList operands) {
    const Tokens *tokens = &document->expressions;
    Loop loop = loop_at(document, syntax_position_at(tokens, fact->loop), fact->body.end);
    if (follows_from_test(document, fact, loop.header))
        return USE_NONE;
    EACH(operand, operands) {
        bool is_counter = operands.count == 1 && (count_changes(document, loop.header, *operand, GROWS | SHRINKS) > 0 ||
                                                  contradicts_test_in(document, fact, loop.header));
        if (!is_counter && count_changes(document, loop.body, *operand, operand->danger) > 0 &&
            has_risky_use(tokens, (Range){loop.body.first, fact->body.end}, *operand))
            return USE_SAFETY;
    }
    return USE_NONE;
}

static bool is_changed_in_loop(const Document *document, Range range, Operand operand) {
    const Tokens *tokens = &document->expressions;
    for (size_t i = range.first; i < range.end; i++) {
        if (!syntax_is_any(tokens, i, "for while do"))
            continue;
        /* A return inside the loop has the loop's test above it. */
        Range body = loop_at(document, i, tokens->count).body;
        if (body.end < range.end && count_changes(document, body, operand, operand.danger) > 0)
            return true;
    }
    return false;
}

/* A result that one line computes is bounded by that line, and one that is tested above by that test. */
static Use use_at_return(const Document *document, const Fact *fact, OperandList operands) {
    const Tokens *tokens = &document->expressions;
    size_t keyword = syntax_position_at(tokens, fact->site.offset);
    Range above = {tokens_find(tokens, fact->body.first, "{"), keyword};
    EACH(operand, operands) {
        if (tokens_are(tokens, keyword + 1, operand->name) && is_changed_in_loop(document, above, *operand))
            return contradicts_test_in(document, fact, above) ? USE_NONE : USE_CONTRACT;
    }
    return USE_NONE;
}

/* In a few lines, a reader sees at a glance that the pointer is used. */
static bool is_short(const Document *document, Range body) {
    enum { FEWEST_STATEMENTS = 4 };
    int statements = 0;
    for (size_t i = body.first; i < body.end; i++)
        statements += syntax_is_any(&document->expressions, i, "; if");
    return statements < FEWEST_STATEMENTS;
}

/* So it does when a private function starts with that use. */
static bool is_used_at_once(const Document *document, const Fact *fact) {
    const Tokens *tokens = &document->expressions;
    size_t head = syntax_position_at(tokens, fact->site.offset) - 1;
    while (head > 0 && !syntax_is_any(tokens, head, "; } static"))
        head--;
    Site later;
    Range declarations;
    bool has_declarations = site_after_declarations(&document->tokens, &fact->site, &later, &declarations);
    size_t first = syntax_position_at(tokens, has_declarations ? later.offset : fact->site.offset);
    size_t end = first;
    while (end < fact->body.end && !syntax_is_any(tokens, end, "; {"))
        end = syntax_is_any(tokens, end, "(") ? tokens_closer(tokens, end) + 1 : end + 1;
    if (has_declarations)
        free(later.indent);
    return !document->is_java && tokens_are(tokens, head, "static") && tokens_find(tokens, first, fact->non_null) < end;
}

void worth_weigh(const Document *document, Fact *fact) {
    if (fact->non_null && (is_short(document, fact->body) || is_used_at_once(document, fact)))
        fact->use = USE_NONE;
    if (fact->role != IN_LOOP && fact->role != AT_RETURN)
        return;
    Tokens words = syntax_read(fact->text, strlen(fact->text), document->is_java);
    if (tokens_find(&words, 0, "||") < words.count)
        fact->use = USE_NONE;
    else if (fact->role == IN_LOOP)
        fact->use = use_in_loop(document, fact, operands_of(&words));
    else
        fact->use = use_at_return(document, fact, operands_of(&words));
    tokens_free(&words);
}

static bool is_chosen_among(const Fact *fact) {
    return !fact->is_dropped && fact->role != IN_CHECKER && fact->role != SUGGESTED;
}

/* Of two that say the same, the earlier stays. If `n > 0` holds at every call and the code has `if (n <= 0)`, its
 * author means to handle what `n >= 0` rules out too. */
static bool follows_from_another(const Document *document, const Fact *fact) {
    for (const Fact *other = document->facts; other < document->facts + document->fact_count; other++) {
        bool counts = is_chosen_among(other) || (other->contradicts_test && other->role == FROM_CALLERS);
        if (other != fact && counts && other->site.offset == fact->site.offset &&
            contradicts_condition(document, other->text, fact->text) &&
            (other < fact || !contradicts_condition(document, fact->text, other->text)))
            return true;
    }
    return false;
}

/* Of facts that are equally useful, the shorter is the better. Among pointers the order of the parameters decides. */
static bool is_better(const Fact *one, const Fact *other) {
    if (one->use != other->use)
        return one->use > other->use;
    bool compares_lengths = one->role == other->role && !one->non_null && !other->non_null;
    return compares_lengths && strlen(one->text) != strlen(other->text) ? strlen(one->text) < strlen(other->text)
                                                                        : one < other;
}

static int count_better(const Document *document, const Fact *fact, bool at_its_site) {
    int count = 0;
    for (const Fact *other = document->facts; other < document->facts + document->fact_count; other++) {
        bool is_rival = at_its_site ? other->site.offset == fact->site.offset : other->body.first == fact->body.first;
        count += other != fact && is_chosen_among(other) && is_rival && is_better(other, fact);
    }
    return count;
}

static int most_at_site(const Fact *fact) {
    return fact->role == IN_LOOP ? MOST_IN_LOOP : fact->role == AT_RETURN ? MOST_AT_RETURN : MOST_AT_ENTRY;
}

/* The asserts that a function has already count too, so that a second run adds none. */
static int room_in_function(const Document *document, const Fact *fact) {
    int room = MOST_IN_FUNCTION;
    for (size_t i = fact->body.first; i < fact->body.end; i++)
        room -= syntax_starts_assert(&document->expressions, i) && !tokens_are(&document->expressions, i - 1, ".");
    return room;
}

void worth_choose(Document *document) {
    Fact *end = document->facts + document->fact_count;
    for (Fact *fact = document->facts; fact < end; fact++)
        fact->is_dropped |= is_chosen_among(fact) && follows_from_another(document, fact);
    for (Fact *fact = document->facts; fact < end && !document->wants_all; fact++)
        fact->is_dropped |= is_chosen_among(fact) && count_better(document, fact, true) >= most_at_site(fact);
    for (Fact *fact = document->facts; fact < end && !document->wants_all; fact++)
        fact->is_dropped |=
            is_chosen_among(fact) && count_better(document, fact, false) >= room_in_function(document, fact);
}
