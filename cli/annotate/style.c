/* Writes an assert as the project writes its own. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"
#include "common/source_text.h"

#include <stdlib.h>
#include <string.h>

/* What the plugin takes for a failed assert. It needs no header. */
#define PLAIN_CHECK                                                                                                    \
    "{ extern void __assert_fail(const char *, const char *, unsigned, const char *) __attribute__((__noreturn__)); "  \
    "if (!(%s)) __assert_fail(\"\", \"\", 0, \"\"); }"

enum { FEWEST_FILES_FOR_HABIT = 3 };

/* How the file calls a static method of a class that it imports, or NULL when it does not. */
static const char *java_call_of(const Document *document, const char *package, const char *class, const char *method) {
    const Tokens *tokens = &document->expressions;
    const char *found = NULL;
    for (size_t i = 0; (i = tokens_find(tokens, i, "import")) < tokens->count; i++) {
        const char *line = source_spelling(tokens, i + 1, tokens_find(tokens, i, ";") - 1);
        if (strcmp(line, arena_format("static %s.%s.%s", package, class, method)) == 0)
            return method;
        if (strcmp(line, arena_format("%s.%s", package, class)) == 0)
            found = arena_format("%s.%s", class, method);
    }
    for (size_t i = 0; found && (i = tokens_find(tokens, i, method)) < tokens->count; i++)
        if (tokens_are(tokens, i - 2, class))
            return found;
    return NULL;
}

void habits_add(Habits *habits, const Document *document) {
    const Tokens *tokens = &document->expressions;
    if (document->is_java) {
        habits->null_checks += java_call_of(document, "java.util", "Objects", "requireNonNull") != NULL;
        return;
    }
    SourceAssertionList assertions = source_assertions(tokens, 0, tokens->count);
    EACH(assertion, assertions) {
        const char *macro = source_spelling(tokens, assertion->first, assertion->first);
        size_t close = assertion->last - 1;
        size_t comma = syntax_find(tokens, (Range){assertion->first + 2, close}, ",");
        bool has_message = comma + 2 == close && tokens->text[tokens->items[comma + 1].start] == '"';
        if ((comma == close || has_message) && !strcasestr(macro, "static") && !strcasestr(macro, "compile")) {
            json_set_int(habits->macros, macro, json_int(json_field(habits->macros, macro), 0) + 1);
            json_set_flag(habits->with_message, macro, has_message);
        }
        habits->bare_pointers += assertion->condition_first == assertion->condition_last &&
                                 tokens_are_kind(tokens, assertion->condition_first, TOKEN_WORD);
        habits->compared_pointers += tokens_are(tokens, assertion->condition_last, "NULL");
    }
}

/* The most used of the macros that the file can name, or NULL. */
static const char *usual_macro(const Document *document, const Habits *habits) {
    const char *usual = NULL;
    json_object_object_foreach(habits->macros, macro, count) {
        bool is_known = strcmp(macro, "assert") == 0 || json_field(document->macros, macro);
        if (is_known && (!usual || json_int(count, 0) > json_int(json_field(habits->macros, usual), 0)))
            usual = macro;
    }
    return usual;
}

static void choose_for_c(Document *document, const Habits *of_project) {
    Habits own = {json_object_new_object(), .with_message = json_object_new_object()};
    habits_add(&own, document);
    const Habits *habits = usual_macro(document, &own) ? &own : of_project;
    const char *macro = usual_macro(document, habits);
    if (macro && strcmp(macro, "assert") != 0) {
        document->style.macro = arena_format("%s", macro);
        document->style.takes_message = json_flag(habits->with_message, macro);
    }
    habits = own.bare_pointers + own.compared_pointers > 0 ? &own : of_project;
    document->style.has_bare_pointers = habits->bare_pointers > habits->compared_pointers;
    json_object_put(own.macros);
    json_object_put(own.with_message);
}

/* Where the import goes, in the order of the alphabet, among others from `java`; 0 when there is no such place. */
static size_t place_of_import(const Tokens *tokens) {
    size_t offset = 0;
    for (size_t i = 0; (i = tokens_find(tokens, i, "import")) < tokens->count; i++) {
        size_t end = tokens_find(tokens, i, ";");
        if (!tokens_are(tokens, i + 1, "java"))
            continue;
        if (strcmp(source_spelling(tokens, i + 1, end - 1), "java.util.Objects") < 0)
            offset = site_line_after(tokens, end);
        else if (offset == 0 && tokens->items[i].start > 0 && tokens->text[tokens->items[i].start - 1] == '\n')
            offset = tokens->items[i].start;
    }
    return offset;
}

static void choose_for_java(Document *document, const Habits *habits) {
    static const char guava[] = "com.google.common.base";
    const Tokens *tokens = &document->tokens;
    Style *style = &document->style;
    style->argument_check = java_call_of(document, guava, "Preconditions", "checkArgument");
    style->null_check = java_call_of(document, "java.util", "Objects", "requireNonNull");
    if (!style->null_check)
        style->null_check = java_call_of(document, guava, "Preconditions", "checkNotNull");
    if (style->null_check || habits->null_checks < FEWEST_FILES_FOR_HABIT)
        return;
    size_t mention = tokens_find(tokens, 0, "Objects");
    bool is_imported = tokens_are(tokens, mention - 2, "util") && tokens_are(tokens, mention - 5, "import");
    style->import_offset = mention == tokens->count ? place_of_import(tokens) : 0;
    style->null_check = is_imported || style->import_offset ? "Objects.requireNonNull" : NULL;
}

void style_choose(Document *document, const Habits *habits) {
    if (document->is_java)
        choose_for_java(document, habits);
    else
        choose_for_c(document, habits);
}

static char *java_statement(const Style *style, const Fact *fact, Form form) {
    if (fact->role == AT_ENTRY)
        return alloc_format("%s(%s, \"%s\");", style->null_check, fact->non_null, fact->non_null);
    if (form == AS_WRITTEN && fact->may_always_run && !fact->non_null && style->argument_check)
        return alloc_format("%s(%s);", style->argument_check, fact->text);
    return alloc_format("assert %s;", fact->text);
}

char *style_statement(const Document *document, const Fact *fact, Form form) {
    const Style *style = &document->style;
    if (fact->attribute)
        return alloc_copy(fact->attribute);
    if (fact->role == CALLS_CHECKER)
        return alloc_format("%s;", fact->text);
    if (document->is_java)
        return java_statement(style, fact, form);
    const char *text = fact->non_null && style->has_bare_pointers ? fact->non_null : fact->text;
    if (style->macro && form == FOR_PROOF)
        return alloc_format(PLAIN_CHECK, text);
    if (style->takes_message && !strpbrk(text, "\"\\"))
        return alloc_format("%s(%s, \"%s\");", style->macro, text, text);
    return alloc_format("%s(%s%s);", style->macro ? style->macro : "assert", text,
                        style->takes_message ? ", \"\"" : "");
}
