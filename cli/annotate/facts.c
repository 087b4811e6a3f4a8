/* Turns the checks in the engine's reply into facts with a place in the text. The engine gives only lines, so a fact
 * whose statement cannot be told from its line is left out. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

#define RESULT "\\result"

Fact *facts_add_one(Document *document, Role role, const char *text, Site site) {
    document->facts = alloc_resize(document->facts, document->fact_count + 1, sizeof *document->facts);
    Fact *fact = &document->facts[document->fact_count++];
    *fact = (Fact){.role = role, .text = alloc_copy(text), .use = USE_SAFETY, .site = site};
    return fact;
}

void facts_move_after_declarations(Fact *fact) {
    free(fact->site.indent);
    fact->site = fact->after_declarations;
    fact->after_declarations = (Site){0};
}

void facts_drop(Document *document, Fact *fact, const char *reason) {
    notes_add(document, fact->function, reason);
    fact->is_dropped = true;
}

void facts_clear(Document *document) {
    for (size_t i = 0; i < document->fact_count; i++) {
        free(document->facts[i].text);
        free(document->facts[i].function);
        free(document->facts[i].after_declarations.indent);
        free(document->facts[i].site.indent);
        free(document->facts[i].site.close_indent);
    }
    free(document->facts);
    document->facts = NULL;
    document->fact_count = 0;
}

static bool is_loop(const Tokens *tokens, size_t position) {
    if (tokens_are(tokens, position, "while"))
        return !tokens_are(tokens, tokens_closer(tokens, position + 1) + 1, ";");
    return tokens_are(tokens, position, "for") || tokens_are(tokens, position, "do");
}

/* The lines that GCC can give a loop: those of its header, of its first statement, and of a do's test. */
static bool has_line(const Tokens *tokens, size_t keyword, int line) {
    bool is_do = tokens_are(tokens, keyword, "do");
    size_t header_end = is_do ? keyword : tokens_closer(tokens, keyword + 1);
    size_t first = header_end + (tokens_are(tokens, header_end + 1, "{") ? 2 : 1);
    if (first >= tokens->count)
        return false;
    size_t test = is_do ? tokens_closer(tokens, keyword + 1) + 1 : tokens->count;
    return (tokens->items[keyword].line <= line && line <= tokens->items[first].line) ||
           (test < tokens->count && tokens->items[test].line == line);
}

static size_t loops_on_line(const Tokens *tokens, int line) {
    size_t count = 0;
    for (size_t i = 0; i < tokens->count; i++)
        count += tokens->items[i].line == line && is_loop(tokens, i);
    return count;
}

/* Of a macro with several statements only the first is in the loop, and a macro's `if` can take a later `else`. */
static bool braces_may_change(const Document *document, size_t keyword) {
    static const char *const loose[] = {";", "if", NULL};
    const Tokens *tokens = &document->tokens;
    size_t first = tokens_are(tokens, keyword, "do") ? keyword + 1 : tokens_closer(tokens, keyword + 1) + 1;
    return !tokens_are(tokens, first, "{") &&
           macros_hide(document, first, tokens_statement_end(tokens, first), loose, OUTSIDE_BRACKETS);
}

/* An invariant is proved again where it lands, so it may be tried in every loop that could be meant. */
static void add_invariant(Document *document, const char *text, int line) {
    const Tokens *tokens = &document->tokens;
    bool is_exact = loops_on_line(tokens, line) > 0;
    for (size_t i = 0; i < tokens->count && tokens->items[i].line <= line; i++) {
        Site site;
        bool is_meant = is_loop(tokens, i) && (is_exact ? tokens->items[i].line == line : has_line(tokens, i, line));
        if (is_meant && !repeats_loop_test(tokens, i, text) && !braces_may_change(document, i) &&
            site_in_loop(tokens, i, &site))
            facts_add_one(document, IN_LOOP, text, site)->loop = tokens->items[i].start;
    }
}

/* The kind that the IR gives to the variable which a token names, or NULL. */
static const char *kind_of(const Tokens *tokens, size_t position, json_object *function) {
    char *name = syntax_spelling(tokens, position);
    const char *kind = results_text(body_variable(function, name), "kind");
    free(name);
    return kind;
}

/* Whether an assignment to the name at that position can change what a C text means without being named in it. */
static bool may_change_unnamed(const Document *document, json_object *function, size_t position, const char *text) {
    const char *kind = kind_of(&document->tokens, position, function);
    bool has_no_address = kind && (strcmp(kind, "local") == 0 || strcmp(kind, "parameter") == 0);
    bool follows_pointer = strchr(text, '*') || strstr(text, "->");
    return !document->is_java && (macros_include(document, position) || (follows_pointer && !has_no_address));
}

/* Whether a for's first clause only gives first values to variables that the text does not read. */
static bool leaves_alone(const Document *document, json_object *function, size_t keyword, const char *text) {
    static const char *const effects[] = {"=", "+", "-", "(", NULL};
    const Tokens *tokens = &document->tokens;
    Tokens named = tokens_read(text, strlen(text), tokens->is_java);
    size_t end = tokens_find(tokens, keyword, ";");
    bool is_harmless =
        end < tokens_closer(tokens, keyword + 1) && !macros_hide(document, keyword + 2, end, effects, ANYWHERE);
    for (size_t i = keyword + 2; i < end && is_harmless; i++) {
        const Token *token = &tokens->items[i];
        char *spelling = alloc_prefix(tokens->text + token->start, token->end - token->start);
        if (token->kind == TOKEN_PUNCTUATION)
            is_harmless = strchr("=,", *spelling) ||
                          (*spelling == '-' && !tokens_are(tokens, i + 1, "-") && !tokens_are(tokens, i + 1, "="));
        else if (tokens_are(tokens, i + 1, "="))
            is_harmless =
                tokens_find(&named, 0, spelling) == named.count && !may_change_unnamed(document, function, i, text);
        free(spelling);
    }
    tokens_free(&named);
    return is_harmless;
}

static bool has_ambiguous_name(json_object *function, const char *text) {
    json_object *ambiguous = json_field(json_field(function, "side"), "ambiguous");
    Tokens named = tokens_read(text, strlen(text), false);
    bool found = false;
    for (int i = 0; i < json_count(ambiguous); i++)
        found |= tokens_find(&named, 0, json_text(json_item(ambiguous, i), "")) < named.count;
    tokens_free(&named);
    return found;
}

/* A macro's loop has the line on which the macro is used. */
static bool macro_may_loop_on(const Document *document, int line) {
    static const char *const loops[] = {"for", "while", "goto", NULL};
    bool found = false;
    for (size_t i = 0; i < document->tokens.count; i++)
        found |= document->tokens.items[i].line == line && macros_hide(document, i, i, loops, ANYWHERE);
    return found;
}

/* Nothing proves this one afterwards, so its loop and its names must be beyond doubt. */
static void add_loop_precondition(Document *document, json_object *function, const char *text, int line) {
    const Tokens *tokens = &document->tokens;
    if (loops_on_line(tokens, line) != 1 || macro_may_loop_on(document, line) || has_ambiguous_name(function, text))
        return;
    for (size_t i = 0; i < tokens->count; i++) {
        Site site;
        if (tokens->items[i].line != line || !is_loop(tokens, i) || tokens_are(tokens, i, "do"))
            continue;
        if ((tokens_are(tokens, i, "while") || leaves_alone(document, function, i, text)) &&
            site_before(tokens, i, &site))
            facts_add_one(document, BEFORE_LOOP, text, site);
    }
}

/* The text with the returned variable for \result; NULL when it needs one and something else is returned. In C, a name
 * may be a macro or volatile, so that to read it twice is not the same. */
static char *about_returned(const Tokens *tokens, json_object *function, size_t keyword, const char *text) {
    bool returns_name =
        tokens_are_kind(tokens, keyword + 1, TOKEN_WORD) && tokens_are(tokens, keyword + 2, ";") &&
        (tokens->is_java ? !tokens_are(tokens, keyword + 1, "null") : kind_of(tokens, keyword + 1, function) != NULL);
    if (!returns_name)
        return strstr(text, RESULT) ? NULL : alloc_copy(text);

    const Token *name = &tokens->items[keyword + 1];
    char *spelled = alloc_copy(text);
    for (const char *mark; (mark = strstr(spelled, RESULT));) {
        char *replaced = alloc_format("%.*s%.*s%s", (int)(mark - spelled), spelled, (int)(name->end - name->start),
                                      tokens->text + name->start, mark + strlen(RESULT));
        free(spelled);
        spelled = replaced;
    }
    return spelled;
}

static bool ends_listed_block(json_object *function, json_object *blocks, int line) {
    json_object *lines = json_field(json_field(function, "side"), "lines");
    for (int i = 0; i < json_count(blocks); i++) {
        json_object *own = json_item(lines, json_object_get_int(json_item(blocks, i)));
        if (own && json_object_get_int(json_item(own, json_count(own) - 1)) == line)
            return true;
    }
    return false;
}

/* GCC joins a function's returns into one block, so in C the fact is tried at each. */
void facts_add_at_returns(Document *document, json_object *function, const char *text, json_object *blocks) {
    const Tokens *tokens = &document->tokens;
    Body body = body_of(tokens, function);
    for (size_t i = body.open; i < body.close; i++) {
        if (!tokens_are(tokens, i, "return"))
            continue;
        if (document->is_java && blocks && !ends_listed_block(function, blocks, tokens->items[i].line))
            continue;
        Site site;
        char *spelled = about_returned(tokens, function, i, text);
        if (spelled && !repeats_itself(spelled) && site_before(tokens, i, &site))
            facts_add_one(document, AT_RETURN, spelled, site);
        free(spelled);
    }
}

static void add_check(Document *document, json_object *function, json_object *check) {
    const char *text = results_text(check, "text");
    Body body = body_of(&document->tokens, function);
    /* In Java the failure that a precondition foresees is an exception, which a caller may catch. Even a private
     * method's goes on to its callers. */
    if (document->is_java && results_text_is(check, "grade", "necessary"))
        return;
    /* The contracts say that, and more. */
    if (results_text_is(check, "role", "callers"))
        return;
    Site site;
    if (results_text_is(check, "role", "return")) {
        facts_add_at_returns(document, function, text, json_field(check, "returns"));
    } else if (results_text(check, "role")) {
        if (body.open < document->tokens.count && site_at_entry(&document->tokens, body.open, &site))
            facts_add_one(document, AT_ENTRY, text, site);
    } else if (results_text_is(check, "grade", "necessary")) {
        add_loop_precondition(document, function, text, results_line(check));
    } else if (results_text_is(check, "grade", "proved")) {
        add_invariant(document, text, results_line(check));
    }
}

static void note_unexamined(Document *document, json_object *function) {
    const char *name = json_text(json_field(function, "name"), "");
    if (results_text(function, "file"))
        return;
    if (results_text(function, "skipped")) {
        char *reason = alloc_format("not analysed (%s)", results_text(function, "skipped"));
        notes_add(document, name, reason);
        free(reason);
    } else if (document->is_java && json_flag(function, "helper")) {
        notes_add(document, name, "an assert would change the class's default serialVersionUID");
    }
}

void facts_add(Document *document, json_object *unit, json_object *reply) {
    json_object *functions = json_field(unit, "functions");
    for (int i = 0; i < json_count(functions); i++)
        note_unexamined(document, json_item(functions, i));
    frozen_note_functions(document, functions);
    if (document->wants_attributes) {
        attributes_add(document, functions);
        return;
    }
    for (int i = 0; i < json_count(functions); i++) {
        size_t first = document->fact_count;
        contracts_add_facts(document, json_item(functions, i));
        screen_facts(document, functions, json_item(functions, i), first);
    }
    checkers_add(document, functions);

    json_object *checks = json_field(reply, "checks");
    for (int i = 0; i < json_count(checks); i++) {
        json_object *check = json_item(checks, i);
        json_object *function = json_item(functions, json_object_get_int(json_field(check, "function")));
        bool is_in_header = results_text(function, "file") != NULL;
        bool is_plain = json_flag(check, "plain") && results_text(check, "text");
        if (function && !is_in_header && is_plain && !json_field(check, "slot")) {
            size_t first = document->fact_count;
            add_check(document, function, check);
            screen_facts(document, functions, function, first);
        }
    }
    worth_choose(document);
    suggested_add(document, unit, reply);
}
