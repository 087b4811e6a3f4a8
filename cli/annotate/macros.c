/* What a C file's macros can hide from a reader of its tokens. A name keeps every definition that it ever had, and any
 * of them counts. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"
#include "common/json_fields.h"

#include <stdlib.h>
#include <string.h>

#define DEFINE "#define "

static void add_definition(Document *document, const char *definition, bool is_in_system_header) {
    char *name = alloc_prefix(definition, strcspn(definition, "( "));
    const char *known = json_text(json_field(document->macros, name), "");
    const char *body = definition + strlen(name);
    char *all = alloc_format("%s %s", *known && strcmp(known + 1, body) == 0 ? "" : known, body);
    json_object_object_add(document->macros, name, json_object_new_string(all));
    document->has_own_assert |= !is_in_system_header && strcmp(name, "assert") == 0;
    free(all);
    free(name);
}

void macros_read(Document *document, const char *preprocessed) {
    bool is_in_system_header = false;
    bool is_on_command_line = false;
    char *text = alloc_copy(preprocessed);
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n");
        /* Of the flags after the file's name in a line marker, 3 stands for a system header. */
        if (word_starts_with(line, "# ") && strchr(line, '"')) {
            is_in_system_header = strchr(strrchr(line, '"'), '3') != NULL;
            is_on_command_line = strstr(line, "\"<command-line>\"") != NULL;
        } else if (word_starts_with(line, DEFINE)) {
            add_definition(document, line + strlen(DEFINE), is_in_system_header);
            document->defines_ndebug |= !is_on_command_line && word_starts_with(line, DEFINE "NDEBUG ");
        }
    }
    free(text);
}

bool macros_include(const Document *document, size_t position) {
    char *name = syntax_spelling(&document->tokens, position);
    bool found = json_field(document->macros, name) != NULL;
    free(name);
    return found;
}

static void note_macro(const Document *document, const Tokens *tokens, size_t position, Words *names) {
    char *name = syntax_spelling(tokens, position);
    if (json_field(document->macros, name) && (names->count == 0 || !word_is_among(name, words_argv(names))))
        words_add(names, name);
    free(name);
}

static size_t next_token(const Tokens *tokens, size_t position, Depth depth) {
    size_t closer = depth == OUTSIDE_BRACKETS ? tokens_closer(tokens, position) : tokens->count;
    return (closer < tokens->count ? closer : position) + 1;
}

static bool expands_to(const Document *document, const Tokens *uses, size_t first, size_t last,
                       const char *const *spellings, Depth depth) {
    Words names = {0};
    for (size_t i = first; i <= last && i < uses->count; i = next_token(uses, i, depth))
        note_macro(document, uses, i, &names);
    bool found = false;
    for (size_t n = 0; n < names.count && !found; n++) {
        const char *definition = json_text(json_field(document->macros, names.items[n]), "");
        /* Read as Java, a # does not take the rest of the line. */
        Tokens tokens = tokens_read(definition, strlen(definition), true);
        for (size_t i = 0; i < tokens.count; i = next_token(&tokens, i, depth)) {
            note_macro(document, &tokens, i, &names);
            for (const char *const *spelling = spellings; *spelling; spelling++)
                found |= tokens_are(&tokens, i, *spelling);
        }
        tokens_free(&tokens);
    }
    words_free(&names);
    return found;
}

bool macros_hide(const Document *document, size_t first, size_t last, const char *const *spellings, Depth depth) {
    return expands_to(document, &document->tokens, first, last, spellings, depth);
}

bool macros_expand_to(const Document *document, const Tokens *tokens, size_t position, const char *const *spellings) {
    return expands_to(document, tokens, position, position, spellings, ANYWHERE);
}

bool macros_may_name(const Document *document, const Tokens *tokens, size_t first, size_t last, const char *name) {
    bool found = expands_to(document, tokens, first, last, (const char *const[]){name, NULL}, ANYWHERE);
    for (size_t i = first; i <= last && i < tokens->count && !found; i++) {
        if (directive_is(tokens, i, "define")) {
            Tokens words = directive_words(tokens, i);
            found = macros_may_name(document, &words, 0, words.count, name);
            tokens_free(&words);
        } else {
            found = tokens_are(tokens, i, name);
        }
    }
    return found;
}
