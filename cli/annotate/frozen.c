/* With `char buffer[SIZE]`, the engine finds `n <= 4096`, which is false once SIZE is 8192. With `j += STEP` it finds
 * `j == i`, which has no number and is just as wrong for another STEP. The IR has lost the names, so this follows them
 * through the text, and errs towards leaving an assert out. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POSITIONS = 64 };

/* What the constants of one function reach. Each set of names is a JSON object. */
typedef struct {
    const Document *document;
    const Tokens *tokens;
    Range body;
    json_object *assigned; /* Variables whose values come from a constant. */
    json_object *compared; /* Variables that are compared with such a value. */
    json_object *guarded;  /* Those of them that are so compared other than by a loop's `i < LIMIT`. */
    bool chooses_branch;   /* A test has nothing but constants. */
} Reach;

static bool has_name(json_object *names, const Tokens *tokens, size_t position) {
    char *name = syntax_spelling(tokens, position);
    bool found = json_field(names, name) != NULL;
    free(name);
    return found;
}

static void add_name(json_object *names, const Tokens *tokens, size_t position) {
    char *name = syntax_spelling(tokens, position);
    json_set_flag(names, name, true);
    free(name);
}

/* The engine looks into a callee, so a call brings in the callee's constants. */
static bool brings_constant(const Document *document, size_t position) {
    const Tokens *tokens = &document->expressions;
    return constants_has(document, tokens, position) ||
           (tokens_are(tokens, position + 1, "(") && has_name(document->functions_with_constants, tokens, position));
}

static bool uses_constants(const Document *document, Range range) {
    for (size_t i = range.first; i < range.end; i++)
        if (brings_constant(document, i) ||
            constants_array_size(document, &document->expressions, i) == SIZE_MAY_CHANGE)
            return true;
    return false;
}

bool frozen_has_constants(const Document *document, Range body) {
    for (size_t i = body.first; i < body.end; i++)
        if (constants_has(document, &document->expressions, i) && !tokens_are(&document->expressions, i, "sizeof"))
            return true;
    return false;
}

void frozen_note_functions(Document *document, json_object *functions) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = 0; i < json_count(functions); i++) {
            json_object *function = json_item(functions, i);
            const char *name = json_text(json_field(function, "name"), "");
            if (json_field(document->functions_with_constants, name))
                continue;
            /* A header's text is not at hand. */
            if (results_text(function, "file") || uses_constants(document, body_with_head(document, function))) {
                json_set_flag(document->functions_with_constants, name, true);
                has_grown = true;
            }
        }
    }
}

/* An element's value says nothing of its index. */
static size_t next_outside_subscripts(const Tokens *tokens, size_t position) {
    return (tokens_are(tokens, position, "[") ? tokens_closer(tokens, position) : position) + 1;
}

static bool comes_from_constant(const Reach *reach, Range range) {
    for (size_t i = range.first; i < range.end; i = next_outside_subscripts(reach->tokens, i))
        if (brings_constant(reach->document, i) || has_name(reach->assigned, reach->tokens, i))
            return true;
    return false;
}

/* Of `s->n`, only `n` counts. */
static bool names_value(const Tokens *tokens, size_t position) {
    return tokens_are_kind(tokens, position, TOKEN_WORD) && !syntax_is_any(tokens, position + 1, "-> . ( [");
}

static void add_names(const Reach *reach, json_object *names, Range range) {
    for (size_t i = range.first; i < range.end; i = next_outside_subscripts(reach->tokens, i))
        if (names_value(reach->tokens, i))
            add_name(names, reach->tokens, i);
}

static void follow_assignment(const Reach *reach, size_t sign) {
    const Tokens *tokens = reach->tokens;
    Range value = {sign + 1, syntax_find(tokens, (Range){sign + 1, reach->body.end}, "; , ) ] }")};
    bool is_truth = syntax_find(tokens, value, COMPARISONS) < value.end && syntax_find(tokens, value, "?") == value.end;
    if (tokens_are_kind(tokens, sign - 1, TOKEN_WORD) && !is_truth && comes_from_constant(reach, value))
        add_name(reach->assigned, tokens, sign - 1);
}

/* A macro such as `ADVANCE(p)` may assign its arguments, or variables that it names itself. */
static void follow_macro(const Reach *reach, size_t position) {
    static const char *const assigning[] = {"=", NULL};
    const Tokens *tokens = reach->tokens;
    if (!syntax_is_any(tokens, position - 1, "; { } ) : else do") ||
        !constants_has(reach->document, tokens, position) ||
        !macros_expand_to(reach->document, tokens, position, assigning))
        return;
    if (tokens_are(tokens, position + 1, "("))
        add_names(reach, reach->assigned, (Range){position + 2, tokens_closer(tokens, position + 1)});
    for (size_t i = reach->body.first; i < reach->body.end; i++) {
        if (!names_value(tokens, i) || !syntax_is_any(tokens, i + 1, "= , ; )"))
            continue;
        char *name = syntax_spelling(tokens, i);
        if (macros_expand_to(reach->document, tokens, position, (const char *const[]){name, NULL}))
            add_name(reach->assigned, tokens, i);
        free(name);
    }
}

static bool is_statement_macro(const Document *document, size_t position) {
    const Tokens *tokens = &document->expressions;
    return syntax_is_any(tokens, position - 1, "; { } ) : else do") && tokens_are(tokens, position + 1, "(") &&
           !tokens_are(tokens, position, "assert") && has_name(document->macros, tokens, position);
}

static bool is_string(const Tokens *tokens, size_t position) {
    return tokens_are_kind(tokens, position, TOKEN_LITERAL) && tokens->text[tokens->items[position].start] == '"';
}

/* `COUNT(hits)` and `TRACE(depth++)` change a variable in one configuration, and are empty in another. A variable that
 * follows a string is only being printed. */
static void add_names_that_macros_may_change(const Document *document, Range body, json_object *names) {
    const Tokens *tokens = &document->expressions;
    for (size_t macro = body.first; macro < body.end; macro++) {
        size_t end = is_statement_macro(document, macro) ? tokens_closer(tokens, macro + 1) : macro;
        bool follows_string = false;
        for (size_t i = macro + 2; i < end; i++) {
            follows_string |= is_string(tokens, i);
            bool is_whole_argument = syntax_is_any(tokens, i - 1, "( ,") && syntax_is_any(tokens, i + 1, ", )");
            bool is_changed =
                syntax_is_any(tokens, i - 1, "++ --") || syntax_is_any(tokens, i + 1, "++ -- " ASSIGNMENTS);
            if (names_value(tokens, i) && (is_changed || (is_whole_argument && !follows_string)))
                add_name(names, tokens, i);
        }
    }
}

static bool macros_may_change_variable(const Document *document, Range body) {
    json_object *names = json_object_new_object();
    add_names_that_macros_may_change(document, body, names);
    bool found = json_object_object_length(names) > 0;
    json_object_put(names);
    return found;
}

static void follow_test(const Reach *reach, Test test) {
    const Tokens *tokens = reach->tokens;
    bool is_switch = tokens_are(tokens, test.owner, "switch");
    if (test.is_asserted || (!is_switch && !comes_from_constant(reach, test.range)))
        return;
    add_names(reach, reach->compared, test.range);
    bool is_loop_limit = syntax_is_any(tokens, test.owner, "for while") &&
                         syntax_is_any(tokens, test.comparison, "< <=") &&
                         !comes_from_constant(reach, (Range){test.range.first, test.comparison});
    if (!is_loop_limit)
        add_names(reach, reach->guarded, test.range);
}

/* `if (DEBUG)` is an #if by another name: the compiler removes a branch, and Holdfast never sees it. */
static bool is_decided_by_constants(const Document *document, Test test) {
    const Tokens *tokens = &document->expressions;
    bool has_constant = false;
    for (size_t i = test.range.first; i < test.range.end; i++) {
        bool is_constant = constants_has(document, tokens, i);
        bool is_class = document->is_java && tokens_are(tokens, i + 1, ".");
        if (tokens_are_kind(tokens, i, TOKEN_WORD) && !is_constant && !is_class)
            return false;
        has_constant |= is_constant;
        if (tokens_are(tokens, i, "sizeof"))
            i = tokens_are(tokens, i + 1, "(") ? tokens_closer(tokens, i + 1) : i + 1;
    }
    /* Neither `while (TRUE)` nor Java's `List<T>` chooses a branch. */
    bool is_single = test.range.first + 1 == test.range.end;
    bool chooses = syntax_is_any(tokens, test.owner, "if switch") || syntax_is_any(tokens, test.range.end, "&& || ?") ||
                   syntax_is_any(tokens, test.range.first - 1, "&& ||");
    return has_constant && (chooses || (!is_single && !document->is_java));
}

static Reach reach_in(const Document *document, Range body) {
    Reach reach = {.document = document,
                   .tokens = &document->expressions,
                   .body = body,
                   .assigned = json_object_new_object(),
                   .compared = json_object_new_object(),
                   .guarded = json_object_new_object()};
    for (size_t i = body.first; i < body.end; i++)
        follow_macro(&reach, i);
    add_names_that_macros_may_change(document, body, reach.assigned);
    for (int known = -1; known < json_object_object_length(reach.assigned);) {
        known = json_object_object_length(reach.assigned);
        for (size_t i = body.first; i < body.end; i++)
            if (syntax_is_any(reach.tokens, i, ASSIGNMENTS))
                follow_assignment(&reach, i);
    }
    Tests tests = syntax_tests(reach.tokens, body);
    for (size_t i = 0; i < tests.count; i++) {
        follow_test(&reach, tests.items[i]);
        reach.chooses_branch |= !tests.items[i].is_asserted && is_decided_by_constants(document, tests.items[i]);
    }
    free(tests.items);
    return reach;
}

static void reach_free(Reach *reach) {
    json_object_put(reach->assigned);
    json_object_put(reach->compared);
    json_object_put(reach->guarded);
}

static size_t count_names(const Tokens *fact, json_object *names) {
    size_t count = 0;
    for (size_t i = 0; i < fact->count; i++)
        count += names_value(fact, i) && has_name(names, fact, i);
    return count;
}

static bool has_literal(const Tokens *fact) {
    for (size_t i = 0; i < fact->count; i++)
        if (tokens_are_kind(fact, i, TOKEN_LITERAL))
            return true;
    return false;
}

/* `w <= r` does not depend on the N of `r < N`, and nor does `r >= 0`. But `r > 0` may, and `r <= n` after `n >= N`. */
static bool is_reached(const Reach *reach, const Tokens *fact) {
    if (count_names(fact, reach->assigned) > 0)
        return true;
    if (fact->count == 3 && tokens_are(fact, 1, ">=") && tokens_are(fact, 2, "0"))
        return count_names(fact, reach->guarded) > 0;
    bool is_bound = fact->count == 3 && tokens_are_kind(fact, 2, TOKEN_LITERAL);
    if (is_bound)
        return json_object_object_length(reach->compared) > 0;
    return count_names(fact, reach->compared) > (has_literal(fact) ? 0 : 1);
}

/* `i < 8` and `i <= 7` are the same bound. */
static bool is_spelled(const Document *document, Range body, long long number) {
    for (size_t i = body.first; i < body.end; i++) {
        long long own;
        if (!syntax_number(&document->expressions, i, &own))
            own = constants_array_size(document, &document->expressions, i);
        if (own >= 0 && llabs(own - number) <= 1)
            return true;
    }
    return false;
}

typedef struct {
    bool any;       /* It has a number beyond 0 and 1. */
    bool unspelled; /* One of those is not in the function's text. */
} Numbers;

static Numbers numbers_of(const Document *document, Range body, const Tokens *fact) {
    Numbers numbers = {0};
    for (size_t i = 0; i < fact->count; i++) {
        long long number;
        if (!tokens_are_kind(fact, i, TOKEN_LITERAL) || syntax_is_any(fact, i, "0 1"))
            continue;
        numbers.any = true;
        numbers.unspelled |= !syntax_number(fact, i, &number) || !is_spelled(document, body, number);
    }
    return numbers;
}

static bool is_about_null(const Tokens *fact) {
    return fact->count == 3 && syntax_is_any(fact, 2, "NULL null");
}

/* Which calls a precondition may rest on, and on which of their arguments. */
typedef struct {
    const char *callee;
    const Tokens *fact;
    uint64_t positions; /* as bits */
    /* `length >= 0` is meant, whichever test of a caller happens to prove it. Only a constant that is passed, such as
     * -1 for "none", can make that wrong. */
    bool is_meant;
} Calls;

static bool reaches_arguments(const Reach *reach, const Calls *calls, Range arguments) {
    for (unsigned position = 0; arguments.first < arguments.end; position++) {
        Range argument = {arguments.first, syntax_find(reach->tokens, arguments, ",")};
        arguments.first = argument.end + 1;
        if (position < MOST_POSITIONS && !(calls->positions >> position & 1))
            continue;
        for (size_t i = argument.first; i < argument.end && !calls->is_meant; i++)
            if (names_value(reach->tokens, i) && has_name(reach->guarded, reach->tokens, i))
                return true;
        if (comes_from_constant(reach, argument))
            return true;
    }
    return false;
}

static bool reaches_call(const Reach *reach, const Calls *calls) {
    const Tokens *tokens = reach->tokens;
    bool found = reach->chooses_branch;
    for (size_t i = reach->body.first; i < reach->body.end && !found && !is_about_null(calls->fact); i++) {
        bool is_through_macro =
            macros_expand_to(reach->document, tokens, i, (const char *const[]){calls->callee, NULL});
        if (is_through_macro && constants_has(reach->document, tokens, i))
            found = true;
        else if ((is_through_macro || tokens_are(tokens, i, calls->callee)) && tokens_are(tokens, i + 1, "("))
            found = reaches_arguments(reach, is_through_macro ? &(Calls){.positions = UINT64_MAX} : calls,
                                      (Range){i + 2, tokens_closer(tokens, i + 1)});
    }
    /* `i < n` may rest on `i < LIMIT` as well, though `i >= 0` does not. */
    bool is_relation = !has_literal(calls->fact) && !is_about_null(calls->fact) && !calls->is_meant;
    return found || (is_relation && json_object_object_length(reach->compared) > 0);
}

static bool is_frozen_in_callers(const Document *document, json_object *functions, const Calls *calls) {
    bool found = false;
    for (int i = 0; i < json_count(functions) && !found; i++) {
        if (results_text(json_item(functions, i), "file"))
            continue;
        Range body = body_with_head(document, json_item(functions, i));
        body.first = tokens_find(&document->expressions, body.first, "{");
        if (macros_may_name(document, &document->expressions, body.first, body.end, calls->callee)) {
            Reach reach = reach_in(document, body);
            found = reaches_call(&reach, calls);
            reach_free(&reach);
        }
    }
    return found;
}

/* The places of the parameters that the fact names, or all places when the head has none of those. */
static uint64_t positions_named(const Tokens *tokens, size_t head, const Tokens *fact) {
    size_t open = tokens_find(tokens, head, "(");
    uint64_t positions = 0;
    Range rest = {open + 1, tokens_closer(tokens, open)};
    for (unsigned position = 0; rest.first < rest.end && position < MOST_POSITIONS; position++) {
        size_t end = syntax_find(tokens, rest, ",");
        for (; rest.first < end; rest.first++) {
            /* The comma of Map<K, V> would throw the count off. */
            if (tokens_are(tokens, rest.first, "<"))
                return UINT64_MAX;
            char *name = syntax_spelling(tokens, rest.first);
            if (tokens_are_kind(tokens, rest.first, TOKEN_WORD) && tokens_find(fact, 0, name) < fact->count)
                positions |= UINT64_C(1) << position;
            free(name);
        }
        rest.first = end + 1;
    }
    return positions ? positions : UINT64_MAX;
}

static bool is_frozen_in(const Document *document, Range body, const Tokens *fact, Numbers numbers,
                         bool is_precondition) {
    if (!uses_constants(document, body) && !macros_may_change_variable(document, body))
        return numbers.unspelled;
    if (numbers.any || (is_precondition && !is_about_null(fact)))
        return true;
    Reach reach = reach_in(document, body);
    bool is_frozen = reach.chooses_branch || (!is_about_null(fact) && is_reached(&reach, fact));
    reach_free(&reach);
    return is_frozen;
}

/* The preconditions of its private callers may have helped the proof, so their calls count too. */
static bool is_frozen_above(const Document *document, json_object *functions, const Fact *fact, const Tokens *words) {
    const Tokens *tokens = &document->expressions;
    bool is_meant = fact->use == USE_SAFETY || (fact->use == USE_CONTRACT && !strstr(fact->text, " > 0"));
    Calls calls = {fact->function, words, positions_named(tokens, fact->body.first, words), is_meant};
    bool found = is_frozen_in_callers(document, functions, &calls);
    json_object *callers = json_field(fact->contract, "private_callers");
    for (int i = 0; i < json_count(functions) && !found; i++) {
        json_object *caller = json_item(functions, i);
        calls.callee = json_text(json_field(caller, "name"), "");
        if (!json_field(callers, calls.callee))
            continue;
        calls.positions = positions_named(tokens, body_with_head(document, caller).first, words);
        found = is_frozen_in_callers(document, functions, &calls);
    }
    return found;
}

static bool is_frozen(const Document *document, json_object *functions, const Fact *fact, bool is_respelled) {
    Tokens words = syntax_read(fact->text, strlen(fact->text), document->is_java);
    /* Its own name is no call. */
    Range body = {tokens_find(&document->expressions, fact->body.first, "("), fact->body.end};
    Numbers numbers = numbers_of(document, body, &words);
    numbers.unspelled &= !is_respelled;
    bool is_so;
    if (fact->role == SUGGESTED) /* A model reads the source, so only a number can have come from a constant. */
        is_so = numbers.unspelled && uses_constants(document, body);
    else if (fact->role == ATTRIBUTE && words.count == 0) /* Another value may lead an access out of the extent. */
        is_so = fact->contract && frozen_has_constants(document, body);
    else if (fact->role == FROM_CALLERS || fact->role == ATTRIBUTE)
        is_so = numbers.unspelled || is_frozen_above(document, functions, fact, &words);
    else
        is_so = is_frozen_in(document, body, &words, numbers, fact->role == AT_ENTRY || fact->role == BEFORE_LOOP);
    tokens_free(&words);
    return is_so;
}

/* `n <= SIZE` follows SIZE, so that one name counts as fixed while the fact is looked at. */
bool frozen_is(const Document *document, json_object *functions, const Fact *fact, Respelling respelling) {
    const char *name = respelling.constant;
    if (!name)
        return is_frozen(document, functions, fact, respelling.text != NULL);
    bool is_array = json_field(document->array_sizes, name) != NULL;
    json_object *table = is_array ? document->array_sizes : document->constants;
    json_object *before = json_object_get(json_field(table, name));
    json_object_object_add(table, name, is_array ? json_object_new_int(0) : json_object_new_boolean(false));
    bool is_so = is_frozen(document, functions, fact, true);
    json_object_object_add(table, name, before);
    return is_so;
}
