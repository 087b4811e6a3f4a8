/* Writes a type's invariants once, as a function that checks an object, and calls that where a proof of safety rests on
 * them. The call opens the function, so it finds an object that the code before it has left broken. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/source_text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 4 };

typedef LIST(json_object *) JsonList;

/* The invariants that hold of one parameter at a function's entry. */
typedef struct {
    json_object *function;
    const char *type, *subject;
    JsonList invariants, needed;
    bool writes;
} Entry;

typedef LIST(Entry) EntryList;

static void add_invariant(EntryList *entries, json_object *function, json_object *invariant) {
    const char *subject = results_text(invariant, "subject");
    Entry *entry = NULL;
    EACH(known, *entries)
        entry = known->function == function && strcmp(known->subject, subject) == 0 ? known : entry;
    if (!entry) {
        PUSH(*entries, ((Entry){function, results_text(invariant, "type"), .subject = subject}));
        entry = &entries->at[entries->count - 1];
    }
    PUSH(entry->invariants, invariant);
    if (contracts_use(invariant) != USE_NONE)
        PUSH(entry->needed, invariant);
    entry->writes |= json_flag(invariant, "writes");
}

static EntryList find_entries(const Document *document, json_object *functions) {
    EntryList entries = {0};
    for (int f = 0; f < json_count(functions); f++) {
        json_object *function = json_item(functions, f);
        json_object *assertions = json_field(contracts_of(document, function), "assertions");
        Body body = body_of(&document->tokens, function);
        if (body.open >= document->tokens.count ||
            directive_around(&document->tokens, body.open) < document->tokens.count)
            continue;
        for (int i = 0; i < json_count(assertions); i++) {
            json_object *assertion = json_item(assertions, i);
            if (results_text_is(assertion, "role", "invariant") &&
                (!document->is_java || results_text_is(assertion, "subject", "this")))
                add_invariant(&entries, function, assertion);
        }
    }
    return entries;
}

static bool has_invariant(JsonList list, json_object *invariant) {
    EACH(own, list) {
        if (results_text_is(*own, "key", results_text(invariant, "key")))
            return true;
    }
    return false;
}

/* It must keep all that the checker checks, and need some of it. */
static bool may_call(const Entry *entry, const Entry *model) {
    bool needs_some = false;
    EACH(invariant, model->needed) {
        if (!has_invariant(entry->invariants, *invariant))
            return false;
        needs_some |= has_invariant(entry->needed, *invariant);
    }
    return needs_some && strcmp(entry->type, model->type) == 0;
}

/* The position of `T` in the parameter `T *subject`, or "not found". */
static size_t type_of_subject(const Tokens *tokens, const Entry *entry) {
    Body body = body_of(tokens, entry->function);
    size_t name = tokens_find(tokens, body.name + 1, entry->subject);
    size_t star = name - 1 - tokens_are(tokens, name - 1, "const");
    size_t type = star - 1 - tokens_are(tokens, star - 1, "const");
    bool is_plain = name < body.open && tokens_are(tokens, star, "*") && tokens_are_kind(tokens, type, TOKEN_WORD);
    return is_plain ? type : tokens->count;
}

/* Whether the C file defines the struct of this name, so that no other file can write its fields. */
static bool defines_struct(const Document *document, const char *type) {
    const Tokens *tokens = &document->tokens;
    for (size_t i = 0; (i = tokens_find(tokens, i, type)) < tokens->count; i++)
        if (tokens_are(tokens, i + 1, "{") || (tokens_are(tokens, i - 1, "}") && tokens_are(tokens, i + 1, ";")))
            return true;
    return false;
}

bool checkers_fear_threads(const Document *document) {
    const Tokens *tokens = &document->tokens;
    static const char *const signs[] = {"synchronized", "volatile", "mutex", "atomic", "_lock", "Lock", NULL};
    for (size_t i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        for (const char *const *sign = signs; *sign && token->kind == TOKEN_WORD; sign++)
            if (memmem(tokens->text + token->start, token->end - token->start, *sign, strlen(*sign)))
                return true;
    }
    return false;
}

/* The checker takes its layout from this function, and stands before it in C and after it in Java. */
typedef struct {
    size_t offset;
    const char *outer, *inner; /* the indents */
    const char *before_brace;
} Layout;

static const char *indent_of(const Tokens *tokens, size_t position) {
    char *indent = site_indent_of(tokens, position);
    const char *copy = arena_format("%s", indent);
    free(indent);
    return copy;
}

static Layout layout_beside(const Tokens *tokens, Body body) {
    size_t last = body.close;
    if (!tokens->is_java)
        for (last = body.name;
             last > 0 && !syntax_is_any(tokens, last, "; }") && !tokens_are_kind(tokens, last, TOKEN_DIRECTIVE);)
            last--;
    const char *outer = indent_of(tokens, body.close);
    bool has_own_line = tokens->items[body.open - 1].line < tokens->items[body.open].line;
    size_t statement = body.open + 1;
    while (tokens_are_kind(tokens, statement, TOKEN_DIRECTIVE))
        statement++;
    return (Layout){last > 0 ? site_line_after(tokens, last) : 0, outer, indent_of(tokens, statement),
                    has_own_line ? arena_format("\n%s", outer) : " "};
}

/* Returns its name, or NULL when it cannot be written. */
static const char *define(const Document *document, const Entry *model, Layout layout, Checker *checker) {
    const Tokens *tokens = &document->tokens;
    checker->tail = arena_format("%s}\n", layout.outer);
    if (document->is_java) {
        checker->head = arena_format("\n%sprivate void checkInvariants()%s{\n", layout.outer, layout.before_brace);
        return "checkInvariants";
    }
    size_t position = type_of_subject(tokens, model);
    const char *type = position < tokens->count ? source_spelling(tokens, position, position) : NULL;
    if (!type || !(document->is_of_project || defines_struct(document, type)))
        return NULL;
    int length = (int)strlen(type) - (fs_has_suffix(type, "_t") ? 2 : 0);
    const char *name = arena_format("check_%.*s_invariants", length, type);
    checker->head = arena_format("\nstatic void %s(const %s%s *%s)%s{\n%s(void)%s;\n", name,
                                 tokens_are(tokens, position - 1, "struct") ? "struct " : "", type, model->subject,
                                 layout.before_brace, layout.inner, model->subject);
    return name;
}

static bool has_number(const char *text) {
    Tokens words = tokens_read(text, strlen(text), false);
    bool found = false;
    for (size_t i = 0; i < words.count; i++)
        found |= tokens_are_kind(&words, i, TOKEN_LITERAL) && !tokens_are(&words, i, "0");
    tokens_free(&words);
    return found;
}

/* Whether code under an #if may write one of its fields. */
static bool may_have_other_writers(const Document *document, const char *text) {
    Tokens words = syntax_read(text, strlen(text), false);
    bool found = false;
    for (size_t i = 1; i < words.count && !found; i++)
        found = tokens_are(&words, i - 1, "->") && variants_among_callers(document, source_spelling(&words, i, i), 0);
    tokens_free(&words);
    return found;
}

/* A number may come from a constant in any of the type's writers. So it needs the words of a function that rests on it.
 * NULL when there are none. */
static const char *wording_of(const Document *document, const Entry *model, json_object *invariant) {
    Fact fact = {.text = arena_format("%s", contracts_text(document, invariant, (Range){0})),
                 .body = body_with_head(document, model->function)};
    return has_number(fact.text) ? numbers_respell(document, model->function, &fact).text : fact.text;
}

/* `pos >= 0` alone is not worth a function. */
static bool has_upper_bound(const Document *document, const Entry *model) {
    EACH(invariant, model->needed) {
        const char *text = wording_of(document, model, *invariant);
        if (text && strstr(text, " <"))
            return true;
    }
    return false;
}

static void add_checker(Document *document, json_object *functions, const Entry *model, EntryList callers) {
    const Tokens *tokens = &document->tokens;
    Layout layout = layout_beside(tokens, body_of(tokens, (callers.count > 0 ? callers.at : model)->function));
    Checker *checker = NEW(Checker, 1);
    const char *name = layout.offset ? define(document, model, layout, checker) : NULL;
    if (!name || tokens_find(tokens, 0, name) < tokens->count)
        return;
    EACH(invariant, model->needed) {
        const char *text = wording_of(document, model, *invariant);
        if (!text || may_have_other_writers(document, text))
            continue;
        Fact *fact =
            facts_add_one(document, IN_CHECKER, text, (Site){layout.offset, .indent = alloc_copy(layout.inner)});
        fact->function = alloc_copy(name);
        fact->checker = checker;
    }
    EACH(caller, callers) {
        Site site;
        if (!site_at_entry(tokens, body_of(tokens, caller->function).open, &site))
            continue;
        const char *call = arena_format("%s(%s)", name, document->is_java ? "" : caller->subject);
        facts_add_one(document, CALLS_CHECKER, call, site)->checker = checker;
        screen_facts(document, functions, caller->function, document->fact_count - 1);
    }
}

/* In the order of the text. Those that change the object come first in the choice. */
static EntryList callers_of(EntryList entries, const Entry *model) {
    int writers = 0;
    EACH(entry, entries)
        writers += entry->writes && may_call(entry, model);
    EntryList callers = {0};
    int readers = 0;
    EACH(entry, entries) {
        if (may_call(entry, model) && callers.count < MOST_CALLS && (entry->writes || writers + readers++ < MOST_CALLS))
            PUSH(callers, *entry);
    }
    return callers;
}

static int by_line(const void *left, const void *right) {
    int distance = results_line(((const Entry *)left)->function) - results_line(((const Entry *)right)->function);
    return distance != 0 ? distance : strcmp(((const Entry *)left)->subject, ((const Entry *)right)->subject);
}

/* The entry that needs the most of its type's invariants decides which of them are checked. */
static bool is_model(EntryList entries, const Entry *entry) {
    EACH(other, entries) {
        bool needs_more =
            other->needed.count > entry->needed.count || (other->needed.count == entry->needed.count && other < entry);
        if (strcmp(other->type, entry->type) == 0 && needs_more)
            return false;
    }
    return entry->needed.count > 0;
}

void checkers_add(Document *document, json_object *functions) {
    EntryList entries = find_entries(document, functions);
    if (entries.count == 0 || checkers_fear_threads(document))
        return;
    qsort(entries.at, (size_t)entries.count, sizeof *entries.at, by_line);
    EACH(entry, entries) {
        if (is_model(entries, entry) && (has_upper_bound(document, entry) || document->wants_all))
            add_checker(document, functions, entry, callers_of(entries, entry));
    }
}

static bool has_counterpart(const Document *document, const Fact *fact) {
    for (const Fact *other = document->facts; other < document->facts + document->fact_count; other++)
        if (other->checker == fact->checker && other->role != fact->role && !other->is_dropped)
            return true;
    return false;
}

void checkers_prune(Document *document) {
    for (Fact *fact = document->facts; fact < document->facts + document->fact_count; fact++)
        fact->is_dropped |= fact->checker && !has_counterpart(document, fact);
}
