/* Finds where a C assert's headers can go. The first system header that a file includes fixes which declarations all
 * the others give, so <assert.h> above `#define _GNU_SOURCE` changes the program. A new header therefore goes below the
 * file's own, and the preprocessor then confirms that nothing else has changed. */
#include "cli/annotate/annotate.h"
#include "cli/lower/preprocessed.h"
#include "common/alloc.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const char *const header_names[HEADER_COUNT] = {"assert.h", "stddef.h"};

static bool sets_macro(const Tokens *tokens, size_t position, const char *pattern) {
    if (!directive_is(tokens, position, "define") && !directive_is(tokens, position, "undef"))
        return false;
    Tokens words = directive_words(tokens, position);
    char *name = syntax_spelling(&words, 1);
    bool found = fnmatch(pattern, name, FNM_EXTMATCH) == 0;
    free(name);
    tokens_free(&words);
    return found;
}

static bool sets_feature_macro(const Tokens *tokens, size_t position) {
    return sets_macro(tokens, position,
                      "@(_*_SOURCE*|_*_BITS|__STDC_WANT_*|__EXTENSIONS__|_REENTRANT|_THREAD_SAFE|_LARGE_FILES|"
                      "_WIN32_WINNT|_CRT_*|__USE_MINGW_*)");
}

static bool directive_has(const Tokens *tokens, size_t position, const char *name, const char *text) {
    if (!directive_is(tokens, position, name))
        return false;
    const Token *token = &tokens->items[position];
    return memmem(tokens->text + token->start, token->end - token->start, text, strlen(text)) != NULL;
}

/* For each token, whether a declaration could start after it. Malloc'd. */
static bool *find_gaps(const Tokens *tokens) {
    bool *is_gap = alloc_zeroed((tokens->count + 1) * sizeof *is_gap);
    int depth = 0;
    bool is_between = true;
    for (size_t i = 0; i < tokens->count; i++) {
        bool is_for_cpp = tokens_are(tokens, i, "{") && tokens_are(tokens, i - 2, "extern");
        if (syntax_is_any(tokens, i, "( [ {") && !is_for_cpp)
            depth++;
        else if (syntax_is_any(tokens, i, ") ] }") && depth > 0)
            depth--;
        if (!tokens_are_kind(tokens, i, TOKEN_DIRECTIVE))
            is_between = syntax_is_any(tokens, i, "; } )") || is_for_cpp;
        is_gap[i] = depth == 0 && is_between;
    }
    return is_gap;
}

typedef struct {
    bool is_included; /* The file includes the header wherever the assert is compiled. */
    size_t anchor;    /* The directive that it would follow; the count of tokens for the top of the file. */
} Survey;

/* Goes up from the assert. A directive under an #if that ends above the assert counts as lying at that #endif. */
static Survey survey_above(const Tokens *tokens, const bool *is_gap, size_t position, const char *header) {
    Survey survey = {.anchor = tokens->count};
    char *bracketed = alloc_format("<%s>", header);
    int depth = 0;
    size_t outermost = position;
    while (position-- > 0) {
        if (depth == 0 && directive_is(tokens, position, "el")) {
            position = directive_around(tokens, position) + 1;
            if (position > tokens->count)
                break;
            continue;
        }
        if (depth == 0)
            outermost = position;
        depth += directive_is(tokens, position, "endif") - (depth > 0 && directive_is(tokens, position, "if"));
        bool must_precede = directive_is(tokens, position, "include") || sets_feature_macro(tokens, position) ||
                            sets_macro(tokens, position, "NDEBUG");
        if (must_precede && is_gap[position] && is_gap[outermost] && survey.anchor == tokens->count)
            survey.anchor = outermost;
        survey.is_included |= depth == 0 && is_gap[position] && directive_has(tokens, position, "include", bracketed);
    }
    free(bracketed);
    return survey;
}

/* False when the header would have to go above a feature macro. That may be set only on another platform, where the
 * preprocessor cannot be asked. */
static bool place_header(const Tokens *tokens, const bool *is_gap, const Fact *fact, Header header, Inclusion *place) {
    Survey survey = survey_above(tokens, is_gap, syntax_position_at(tokens, fact->site.offset), header_names[header]);
    if (survey.is_included)
        return true;
    size_t next = survey.anchor < tokens->count ? survey.anchor + 1 : 0;
    /* Between `#pragma GCC visibility push(hidden)` and its `pop`, the C library's functions would not link. */
    while (directive_has(tokens, next, "pragma", "pop"))
        next++;
    for (size_t i = next; i < tokens->count; i++)
        if (sets_feature_macro(tokens, i))
            return false;
    size_t end = directive_after_branch(tokens, next);
    *place = (Inclusion){.is_needed = true,
                         .offset = next > 0 ? tokens->items[next - 1].end + 1 : tokens->items[0].start,
                         .branch_end = end < tokens->count ? tokens->items[end].start : tokens->size};
    return true;
}

/* What the file is with one more line at the offset. */
typedef struct {
    char *with_asserts;
    char *without_asserts;
    int objections;
} Reading;

static bool read_with_line(const Document *document, size_t offset, const char *line, Reading *reading) {
    const Text *text = &document->accepted;
    Text trial = {0};
    text_append(&trial, text->bytes, offset);
    text_append(&trial, line, strlen(line));
    text_append(&trial, text->bytes + offset, text->size - offset);
    bool written = text_write_copy(document, trial);
    free(trial.bytes);
    if (written)
        *reading = (Reading){recipe_preprocess(&document->recipe, WITH_ASSERTS, document->copy),
                             recipe_preprocess(&document->recipe, WITHOUT_ASSERTS, document->copy),
                             objections_count(document)};
    return written;
}

static bool is_unchanged(const char *before, const char *after, const char *header) {
    if (!before || !after)
        return !before;
    char *place = preprocessed_difference(before, after, (Disregard){.header = header});
    bool is_same = place == NULL;
    free(place);
    return is_same;
}

/* The other side gets an empty line, so that __LINE__ agrees. Returns false after a complaint. */
static bool try_header(const Document *document, Header header, size_t offset, bool *is_harmless) {
    const char *name = header_names[header];
    char *line = alloc_format("#include <%s>\n", name);
    Reading before = {0};
    Reading after = {0};
    bool is_read = read_with_line(document, offset, "\n", &before) && read_with_line(document, offset, line, &after);
    *is_harmless = before.with_asserts && is_unchanged(before.with_asserts, after.with_asserts, name) &&
                   is_unchanged(before.without_asserts, after.without_asserts, name) &&
                   after.objections <= before.objections;
    free(before.with_asserts);
    free(before.without_asserts);
    free(after.with_asserts);
    free(after.without_asserts);
    free(line);
    return is_read;
}

/* A file that asserts in every configuration has the macro from one of its headers, wherever those have all been read.
 */
static bool has_assert_from_header(const Document *document, const Fact *fact) {
    const Tokens *tokens = &document->tokens;
    for (size_t i = syntax_position_at(tokens, fact->site.offset); i < tokens->count; i++)
        if (directive_is(tokens, i, "include"))
            return false;
    for (size_t i = 0; (i = tokens_find(tokens, i, "assert")) < tokens->count; i++)
        if (directive_around(tokens, i) == tokens->count)
            return json_field(document->macros, "assert") != NULL;
    return false;
}

static bool needs_header(const Document *document, const Fact *fact, Header header) {
    /* The header would replace the project's macro, and so change the asserts that it has already. */
    if (fact->role == CALLS_CHECKER || fact->role == ATTRIBUTE)
        return false;
    if (header == ASSERT_H)
        return !document->has_own_assert && !document->style.macro && !has_assert_from_header(document, fact);
    if (fact->non_null && document->style.has_bare_pointers)
        return false;
    size_t mention = tokens_find(&document->tokens, 0, "NULL");
    bool is_known = mention < document->tokens.count && json_field(document->macros, "NULL");
    return strstr(fact->text, "NULL") && !is_known;
}

static bool provide(Document *document, const bool *is_gap, Header header) {
    json_object *tried = json_object_new_object();
    bool is_well = true;
    for (Fact *fact = document->facts; fact < document->facts + document->fact_count && is_well; fact++) {
        if (fact->is_dropped || !needs_header(document, fact, header))
            continue;
        Inclusion *place = &fact->inclusions[header];
        bool is_harmless = place_header(&document->tokens, is_gap, fact, header, place);
        if (place->is_needed) {
            char *key = alloc_format("%zu", place->offset);
            if (json_field(tried, key))
                is_harmless = json_flag(tried, key);
            else
                is_well = try_header(document, header, place->offset, &is_harmless);
            json_set_flag(tried, key, is_harmless);
            free(key);
        }
        if (!is_harmless)
            facts_drop(document, fact,
                       header == ASSERT_H ? "<assert.h> cannot be included without changing the program"
                                          : "<stddef.h> cannot be included without changing the program");
    }
    json_object_put(tried);
    return is_well;
}

bool headers_provide(Document *document) {
    bool *is_gap = find_gaps(&document->tokens);
    bool is_well = provide(document, is_gap, ASSERT_H) && provide(document, is_gap, STDDEF_H);
    free(is_gap);
    return is_well;
}
