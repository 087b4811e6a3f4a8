/* A true fact can still be a bad assert. This drops those, and finds the rest a place that old dialects of C accept. */
#include "cli/annotate/annotate.h"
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
static void find_place_after_declarations(const Document *document, Fact *fact) {
    Site later;
    Range declarations;
    if (fact->role == SUGGESTED || !site_after_declarations(&document->tokens, &fact->site, &later, &declarations))
        return;
    if (fact->role != IN_LOOP && names_any_of(document, declarations, fact->text)) {
        free(later.indent);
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

void screen_facts(Document *document, json_object *functions, json_object *function, size_t first) {
    for (Fact *fact = document->facts + first; fact < document->facts + document->fact_count; fact++) {
        fact->function = alloc_copy(json_text(json_field(function, "name"), ""));
        if (fact->is_dropped)
            continue;
        if (lacks_library(document))
            facts_drop(document, fact, "the file is freestanding, and has no assert macro");
        else if (contradicts_test_below(document, fact))
            facts_drop(document, fact, "they would contradict a test that the code makes");
        else if (frozen_is(document, functions, function, fact))
            facts_drop(document, fact, "they may hold only for the present value of a constant");
        else
            find_place_after_declarations(document, fact);
    }
}
