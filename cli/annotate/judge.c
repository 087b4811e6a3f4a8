/* Decides which of a draft's asserts stay, from what the compiler and the engine said of it. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <stdlib.h>
#include <string.h>

/* An assert that stands before declarations gets a second chance after them. The line of one that is dealt with is
 * negated, so that further messages about it blame no other. */
static size_t blame_line(Document *document, int line) {
    size_t changed = 0;
    for (Fact *fact = document->facts; fact < document->facts + document->fact_count; fact++) {
        if (fact->draft_line != line || fact->is_dropped)
            continue;
        if (fact->after_declarations.offset)
            facts_move_after_declarations(fact);
        else
            facts_drop(document, fact, "the compiler objects to them");
        fact->draft_line = -line;
        changed++;
    }
    return changed;
}

/* The line of the last assert at or above a line, or 0. */
static int assert_above(const Document *document, int line) {
    int found = 0;
    for (size_t i = 0; i < document->fact_count; i++) {
        int own = abs(document->facts[i].draft_line);
        if (own > found && own <= line)
            found = own;
    }
    return found;
}

/* An error on another line, such as a declaration that now follows a statement, is blamed on the assert above it. */
size_t judge_by_diagnostics(Document *document, const char *said) {
    size_t changed = 0;
    for (const char *mention = said; (mention = strstr(mention, document->copy));) {
        mention += strlen(document->copy);
        int line = *mention == ':' ? (int)strtol(mention + 1, NULL, 10) : 0;
        char *message = alloc_prefix(mention, strcspn(mention, "\n"));
        bool spreads = strstr(message, ": error: ") != NULL;
        free(message);
        int blamed = assert_above(document, line);
        if (blamed > 0 && (blamed == line || spreads))
            changed += blame_line(document, blamed);
    }
    return changed;
}

/* Whether a C function ends between two lines of the accepted text, as a brace in the first column tells. */
static bool function_ends_between(const Document *document, int first, int last) {
    const Tokens *tokens = &document->tokens;
    for (size_t i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (first <= token->line && token->line < last && tokens_are(tokens, i, "}") &&
            tokens->text[token->start - 1] == '\n')
            return true;
    }
    return false;
}

/* The assert above, unless that is in another function: a warning may also point at a function's head. */
static int suspect_for(const Document *document, int line) {
    int above = assert_above(document, line);
    int below = 0;
    for (size_t i = 0; i < document->fact_count; i++) {
        int own = abs(document->facts[i].draft_line);
        if (own > line && (below == 0 || own < below))
            below = own;
    }
    bool is_near =
        above > 0 && !function_ends_between(document, draft_origin(document, above) + 1, draft_origin(document, line));
    return is_near || below == 0 ? above : below;
}

size_t judge_by_objections(Document *document, json_object *to_accepted, json_object *to_draft) {
    size_t changed = 0;
    for (int i = 0; i < json_count(to_draft); i++) {
        json_object *objection = json_item(to_draft, i);
        int line = results_line(objection);
        bool is_on_own_line = line > 0 && draft_origin(document, line) == draft_origin(document, line - 1);
        if (is_on_own_line ||
            !objections_include(to_accepted, results_text(objection, "text"), draft_origin(document, line)))
            changed += blame_line(document, suspect_for(document, line));
    }
    return changed;
}

static char *key_of(const Document *document, int line, const char *kind) {
    return alloc_format("%s:%d:%s", document->copy, line, kind);
}

void judge_note_verdicts(json_object *verdicts, const Document *document, json_object *results) {
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        json_object *obligations = json_field(function, "obligations");
        if (strcmp(fs_base_name(results_text(function, "file")), fs_base_name(document->copy)) != 0)
            continue;
        for (int j = 0; j < json_count(obligations); j++) {
            json_object *obligation = json_item(obligations, j);
            char *key = key_of(document, results_line(obligation), results_text(obligation, "kind"));
            bool is_proved = results_text_is(obligation, "verdict", "proved");
            if (!is_proved || !json_field(verdicts, key))
                json_object_object_add(verdicts, key, json_object_new_boolean(is_proved));
            free(key);
        }
    }
}

/* Makes a Java fact hold whenever a reference whose length it reads is null. */
static void guard_lengths(Fact *fact) {
    Tokens tokens = tokens_read(fact->text, strlen(fact->text), true);
    char *guards = alloc_copy("");
    for (size_t i = 0; i < tokens.count; i++) {
        if (!tokens_are(&tokens, i + 1, ".") || !tokens_are(&tokens, i + 2, "length"))
            continue;
        const Token *name = &tokens.items[i];
        char *guard = alloc_format(" %.*s == null ||", (int)(name->end - name->start), fact->text + name->start);
        char *longer = alloc_format("%s%s", guards, strstr(guards, guard) ? "" : guard);
        free(guard);
        free(guards);
        guards = longer;
    }
    char *guarded = alloc_format("%s %s", guards, fact->text);
    tokens_free(&tokens);
    free(fact->text);
    fact->text = alloc_copy(guarded + 1);
    fact->is_guarded = true;
    free(guarded);
    free(guards);
}

/* A precondition cannot be proved: it is up to the callers. It must still have been compiled as an assert. In Java, an
 * obligation of kind length says that the assert does not read the length of null. */
static bool judge_fact(Fact *fact, Document *document, json_object *verdicts) {
    char *holds = key_of(document, fact->draft_line, "assert");
    char *reads = key_of(document, fact->draft_line, "length");
    bool needs_proof = fact->role == IN_LOOP || fact->role == AT_RETURN;
    bool stands = needs_proof ? json_flag(verdicts, holds) : json_field(verdicts, holds) != NULL;
    bool needs_guards = document->is_java && needs_proof; /* The others come with theirs. */
    bool may_throw = needs_guards && json_field(verdicts, reads) && !json_flag(verdicts, reads);
    if (stands && may_throw && !fact->is_guarded)
        guard_lengths(fact);
    else if (!json_field(verdicts, holds) && (document->has_own_assert || document->defines_ndebug))
        facts_drop(document, fact, "the file's assert macro is turned off, or calls none of the assert-functions");
    else if (!stands || may_throw)
        fact->is_dropped = true;
    free(reads);
    free(holds);
    return !stands || may_throw;
}

size_t judge_by_verdicts(Document *document, json_object *verdicts) {
    size_t changed = 0;
    for (Fact *fact = document->facts; fact < document->facts + document->fact_count; fact++) {
        bool is_call = fact->role == CALLS_CHECKER || (document->is_java && fact->role == AT_ENTRY);
        if (!fact->is_dropped && !is_call)
            changed += judge_fact(fact, document, verdicts);
    }
    return changed;
}
