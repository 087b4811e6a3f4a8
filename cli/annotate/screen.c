/* A true fact can still be a bad assert. This drops those, and finds the rest a place that old dialects of C accept. */
#include "cli/annotate/annotate.h"
#include "cli/annotate/since.h"
#include "cli/results.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

static bool names_any_of(const Document *document, Range range, const char *text) {
    Tokens named = tokens_read(text, strlen(text), false);
    bool found = false;
    for (size_t i = 0; i < named.count && !found; i++) {
        char *name = syntax_spelling(&named, i);
        found = tokens_are_kind(&named, i, TOKEN_WORD) && strcmp(name, "NULL") != 0 &&
                macros_may_name(document, &document->tokens, range.first, range.end - 1, name);
        free(name);
    }
    tokens_free(&named);
    return found;
}

/* An invariant is proved again where it lands. Any other fact may pass only declarations that do not touch it. */
static void find_place_after_declarations(Document *document, Fact *fact) {
    Site later;
    Range declarations;
    if (fact->role == SUGGESTED || !site_after_declarations(&document->tokens, &fact->site, &later, &declarations))
        return;
    bool reads_memory = fact->role == CALLS_CHECKER || strstr(fact->text, "->") || strchr(fact->text, '*');
    bool may_call = tokens_find(&document->tokens, declarations.first, "(") < declarations.end;
    if (fact->role != IN_LOOP && ((reads_memory && may_call) || names_any_of(document, declarations, fact->text))) {
        free(later.indent);
        if (!document->wants_all && site_prefers_declarations_first(&document->tokens) &&
            !site_has_late_declaration(&document->tokens))
            facts_drop(document, fact, "they would stand before a declaration, as no statement of the file does");
        return;
    }
    fact->after_declarations = later;
    if (site_prefers_declarations_first(&document->tokens))
        facts_move_after_declarations(fact);
}

/* A failed assert calls the C library. */
static bool lacks_library(const Document *document) {
    const Words *flags = &document->recipe.flags;
    return flags->count > 0 && word_is_among("-ffreestanding", words_argv(flags)) &&
           !json_field(document->macros, "assert");
}

static bool may_have_other_callers(const Document *document, json_object *functions, const Fact *fact) {
    for (int i = 0; i < json_count(functions) && fact->contract; i++) {
        json_object *function = json_item(functions, i);
        const char *name = json_text(json_field(function, "name"), "");
        bool is_relied_on =
            strcmp(name, fact->function) == 0 || json_field(json_field(fact->contract, "private_callers"), name);
        if (is_relied_on && variants_among_callers(document, name, body_of(&document->tokens, function).name))
            return true;
    }
    return false;
}

static bool is_said_already(const Document *document, const Fact *fact) {
    for (const Fact *earlier = document->facts; earlier < fact; earlier++)
        if (!earlier->is_dropped && earlier->site.offset == fact->site.offset && strcmp(earlier->text, fact->text) == 0)
            return true;
    return false;
}

/* Why the fact must not be written, or NULL. */
static const char *objection_to(const Document *document, json_object *functions, json_object *function,
                                const Fact *fact, Respelling respelling) {
    if (variants_in_function(document, results_line(function)))
        return "#if, #include or a pragma gives the body other variants";
    if ((fact->role == FROM_CALLERS || fact->role == ATTRIBUTE) && may_have_other_callers(document, functions, fact))
        return "another configuration may have other callers";
    if (fact->role != ATTRIBUTE && lacks_library(document))
        return "the file is freestanding, and has no assert macro";
    if (fact->role == CALLS_CHECKER)
        return NULL;
    if (fact->contradicts_test)
        return "they would contradict a test that the code makes";
    if (frozen_is(document, functions, fact, respelling))
        return "they may hold only for the present value of a constant";
    return NULL;
}

/* People write `start <= i`, and not `i >= start`. Malloc'd. */
static char *in_rising_order(const char *text) {
    Tokens words = syntax_read(text, strlen(text), false);
    bool is_falling = words.count == 3 && syntax_is_any(&words, 1, "> >=") && tokens_are_kind(&words, 2, TOKEN_WORD);
    char *rising = is_falling ? alloc_format("%s %s %.*s", text + words.items[2].start,
                                             tokens_are(&words, 1, ">") ? "<" : "<=", (int)words.items[0].end, text)
                              : alloc_copy(text);
    tokens_free(&words);
    return rising;
}

static void screen_fact(Document *document, json_object *functions, json_object *function, Fact *fact) {
    worth_weigh(document, fact);
    fact->contradicts_test = fact->role != CALLS_CHECKER && contradicts_test_below(document, fact);
    bool is_untouched =
        document->changed && !json_field(document->changed, since_key_at(&document->tokens, fact->site.offset));
    if (is_untouched || (fact->use == USE_NONE && !document->wants_all)) {
        fact->is_dropped = true;
        return;
    }
    Respelling respelling = fact->role == SUGGESTED ? (Respelling){0} : numbers_respell(document, function, fact);
    const char *objection = objection_to(document, functions, function, fact, respelling);
    if (objection) {
        facts_drop(document, fact, objection);
        return;
    }
    if (fact->role == ATTRIBUTE)
        return;
    if (fact->role != SUGGESTED) {
        char *text = respelling.text ? alloc_copy(respelling.text) : in_rising_order(fact->text);
        free(fact->text);
        fact->text = text;
    }
    find_place_after_declarations(document, fact);
    fact->is_dropped |= is_said_already(document, fact);
}

void screen_facts(Document *document, json_object *functions, json_object *function, size_t first) {
    for (Fact *fact = document->facts + first; fact < document->facts + document->fact_count; fact++) {
        fact->function = alloc_copy(json_text(json_field(function, "name"), ""));
        fact->body = body_with_head(document, function);
        screen_fact(document, functions, function, fact);
    }
}
