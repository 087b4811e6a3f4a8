/* Turns a model's assertions into facts. Each is written with a comment that gives its grade, and a function that has
 * such a comment is not shown to the model again. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"

#include <string.h>

/* The javac plugin looks for it too. */
#define MARK "/* holdfast: suggested"

bool suggested_hide_done(json_object *unit) {
    json_object *functions = json_field(unit, "functions");
    bool is_changed = false;
    for (int i = 0; i < json_count(functions); i++) {
        json_object *side = json_field(json_item(functions, i), "side");
        const char *text = results_text(json_field(side, "source"), "text");
        if (text && (json_field(unit, "suggested") || strstr(text, MARK))) {
            json_object_object_del(side, "source");
            is_changed = true;
        }
    }
    return is_changed;
}

/* The function's text is UTF-8, whatever the file is, so only tokens in ASCII can be compared. */
static bool starts_at(const Tokens *file, size_t start, const Tokens *function) {
    if (function->count > file->count - start)
        return false;
    for (size_t i = 0; i < function->count; i++) {
        const Token *own = &function->items[i];
        const Token *found = &file->items[start + i];
        if (own->kind != found->kind ||
            (own->kind == TOKEN_PUNCTUATION && function->text[own->start] != file->text[found->start]))
            return false;
    }
    return true;
}

/* The file's token at a slot; not found unless exactly one function on that line has those tokens. */
static size_t token_at_slot(const Tokens *file, json_object *source, json_object *slot) {
    const char *text = results_text(source, "text");
    Tokens function = tokens_read(text, strlen(text), file->is_java);
    size_t offset = (size_t)json_object_get_int(json_field(slot, "offset"));
    size_t inside = 0;
    while (inside < function.count && function.items[inside].start < offset)
        inside++;

    size_t found = file->count;
    size_t matches = 0;
    for (size_t i = 0; i < file->count && file->items[i].line <= results_line(source); i++) {
        if (file->items[i].line == results_line(source) && starts_at(file, i, &function)) {
            found = i + inside;
            matches++;
        }
    }
    bool is_clear = matches == 1 && inside < function.count;
    tokens_free(&function);
    return is_clear ? found : file->count;
}

/* Whether the fact fails in runs that were about to throw, as the engine's preconditions for that function tell. */
static bool preempts_exception(const Document *document, const Fact *fact, json_object *checks, int function) {
    for (int i = 0; i < json_count(checks); i++) {
        json_object *check = json_item(checks, i);
        if (json_int(json_field(check, "function"), -1) == function && results_text_is(check, "grade", "necessary") &&
            contradicts_condition(document, fact->text, json_text(json_field(check, "text"), "")))
            return true;
    }
    return false;
}

void suggested_add(Document *document, json_object *unit, json_object *reply) {
    json_object *functions = json_field(unit, "functions");
    /* The javac plugin asks the model itself, since only a running javac can validate the answers. */
    json_object *checks = document->is_java ? json_field(unit, "suggested") : json_field(reply, "checks");
    for (int i = 0; i < json_count(checks); i++) {
        json_object *check = json_item(checks, i);
        int number = json_object_get_int(json_field(check, "function"));
        json_object *function = json_item(functions, number);
        json_object *source = json_field(json_field(function, "side"), "source");
        json_object *slot = json_item(json_field(source, "slots"), json_int(json_field(check, "slot"), -1));
        const char *text = results_text(check, json_flag(check, "plain") ? "text" : "source");
        if (!slot || !text || results_text(function, "file"))
            continue;

        Site site;
        size_t token = token_at_slot(&document->tokens, source, slot);
        if (token >= document->tokens.count || !site_at_slot(&document->tokens, token, &site))
            continue;
        bool is_proved = results_text_is(check, "grade", "proved");
        Fact *fact = facts_add_one(document, SUGGESTED, text, site);
        fact->comment = is_proved ? " " MARK ", proved */" : " " MARK " */";
        screen_facts(document, functions, function, document->fact_count - 1);
        if (document->is_java && !is_proved && !fact->is_dropped &&
            preempts_exception(document, fact, json_field(reply, "checks"), number))
            facts_drop(document, fact, "they would turn an exception into an AssertionError");
    }
}
