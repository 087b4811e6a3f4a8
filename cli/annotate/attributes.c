/* Writes the engine's attributes into a C file, behind macros that are empty where the compiler lacks them. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *kind, *macro, *parameters;
    const char *condition; /* besides that the compiler knows the attribute */
} Attribute;

/* The first compilers with counted_by take it only on a flexible array, and refuse it on a pointer. */
static const Attribute ATTRIBUTES[] = {
    {"nonnull", "PARAMETER_NONNULL", "position", ""},
    {"access", "PARAMETER_ACCESS", "mode, pointer, count", ""},
    {"counted_by", "FIELD_COUNTED_BY", "count",
     " && (defined(__clang__) && __clang_major__ >= 21 || defined(__GNUC__) && __GNUC__ >= 16)"},
};

static const char *definition_of(const Attribute *attribute) {
    const char *head = arena_format("#define %s(%s)", attribute->macro, attribute->parameters);
    return arena_format(
        "\n#ifdef __has_attribute\n#if __has_attribute(%s)%s\n%s __attribute__((%s(%s)))\n#endif\n#endif\n"
        "#ifndef %s\n%s\n#endif\n",
        attribute->kind, attribute->condition, head, attribute->kind, attribute->parameters, attribute->macro, head);
}

/* After the directives that open the file, where no #if is open. */
static size_t place_of_definitions(const Tokens *tokens) {
    size_t offset = tokens->items[0].start;
    int depth = 0;
    for (size_t i = 0; tokens_are_kind(tokens, i, TOKEN_DIRECTIVE); i++) {
        depth += directive_is(tokens, i, "if") - directive_is(tokens, i, "endif");
        offset = depth == 0 ? tokens->items[i].end + 1 : offset;
    }
    return offset;
}

/* On a line of its own, above the definition. */
static bool site_of_function(const Tokens *tokens, json_object *function, Site *site) {
    size_t first = body_of(tokens, function).name;
    if (first >= tokens->count)
        return false;
    while (first > 0 && !syntax_is_any(tokens, first - 1, "; }") &&
           !tokens_are_kind(tokens, first - 1, TOKEN_DIRECTIVE))
        first--;
    *site = (Site){.offset = tokens->items[first].start};
    bool begins_line = site->offset == 0 || tokens->text[site->offset - 1] == '\n';
    site->indent = begins_line ? alloc_copy("") : NULL;
    return begins_line;
}

/* Before the semicolon of `T *field;`. Clang wants the count declared above it. */
static bool site_of_field(const Tokens *tokens, json_object *attribute, Site *site) {
    const char *key = results_text(attribute, "type");
    const char *type = strrchr(key, ' ') ? strrchr(key, ' ') + 1 : key;
    for (size_t open = 0; (open = tokens_find(tokens, open, "{")) < tokens->count; open++) {
        size_t close = tokens_closer(tokens, open);
        bool is_tagged = tokens_are(tokens, open - 2, "struct") && tokens_are(tokens, open - 1, type);
        if (!is_tagged && !(tokens_are(tokens, open - 1, "struct") && tokens_are(tokens, close + 1, type)))
            continue;
        size_t field = syntax_find(tokens, (Range){open + 1, close}, results_text(attribute, "field"));
        if (field == close || !tokens_are(tokens, field - 1, "*") || !tokens_are(tokens, field + 1, ";") ||
            syntax_find(tokens, (Range){open + 1, field}, results_text(attribute, "text")) == field)
            return false;
        *site = (Site){.offset = tokens->items[field].end};
        return true;
    }
    return false;
}

/* Each of a field's users was proved in this configuration alone. */
static bool file_may_vary(const Document *document, json_object *functions, const char *field) {
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        Range body = body_with_head(document, function);
        if (!results_text(function, "file") &&
            macros_may_name(document, &document->expressions, body.first, body.end, field) &&
            frozen_has_constants(document, body))
            return true;
    }
    return variants_among_callers(document, field, 0);
}

static void add_attribute(Document *document, json_object *functions, json_object *function, json_object *json) {
    const Attribute *attribute = ATTRIBUTES;
    while (!results_text_is(json, "kind", attribute->kind))
        attribute++;
    const Tokens *tokens = &document->tokens;
    const char *field = results_text(json, "field");
    const char *non_null = results_text(json, "non_null");
    Site site;
    if (field ? file_may_vary(document, functions, field) || !site_of_field(tokens, json, &site)
              : !site_of_function(tokens, function, &site))
        return;
    Fact *fact = facts_add_one(document, ATTRIBUTE, non_null ? arena_format("%s != NULL", non_null) : "", site);
    fact->contract = field ? NULL : contracts_of(document, function);
    fact->attribute = arena_format("%s(%s)", attribute->macro, results_text(json, "text"));
    if (!json_field(document->macros, attribute->macro))
        fact->definition = (Definition){definition_of(attribute), place_of_definitions(tokens)};
    screen_facts(document, functions, function, document->fact_count - 1);
    /* An earlier run may have defined the macro. Any other of that name is the project's own. */
    if (!fact->definition.lines && !strstr(tokens->text, arena_format("#ifndef %s", attribute->macro)))
        facts_drop(document, fact, "the project has a macro with the name of an attribute's");
}

void attributes_add(Document *document, json_object *functions) {
    for (int f = 0; f < json_count(functions); f++) {
        json_object *attributes = json_field(contracts_of(document, json_item(functions, f)), "attributes");
        for (int i = 0; i < json_count(attributes); i++)
            add_attribute(document, functions, json_item(functions, f), json_item(attributes, i));
    }
}
