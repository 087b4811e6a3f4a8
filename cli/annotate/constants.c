/* Finds the names whose value another configuration, or an edit elsewhere, may change: macros, enumerators, constant
 * variables and sizes. The compiler replaces each by its value before Holdfast sees the code. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static json_object *entry_for(json_object *names, const Tokens *tokens, size_t position) {
    char *name = syntax_spelling(tokens, position);
    json_object *entry = json_field(names, name);
    free(name);
    return entry;
}

static void set_entry(json_object *names, const Tokens *tokens, size_t position, json_object *entry) {
    char *name = syntax_spelling(tokens, position);
    json_object_object_add(names, name, entry);
    free(name);
}

static void add_constant(const Document *document, const Tokens *tokens, size_t position) {
    set_entry(document->constants, tokens, position, json_object_new_boolean(true));
}

/* A name with two meanings gets a value of no use. */
static void add_value(const Document *document, const Tokens *tokens, size_t name, long long value) {
    json_object *known = entry_for(document->values, tokens, name);
    bool differs = known && (!json_object_is_type(known, json_type_int) || json_object_get_int64(known) != value);
    set_entry(document->values, tokens, name, differs ? json_object_new_boolean(false) : json_object_new_int64(value));
}

static void read_enumerators(const Document *document, const Tokens *tokens) {
    for (size_t i = 0; (i = tokens_find(tokens, i, "enum")) < tokens->count; i++) {
        size_t open = syntax_find(tokens, (Range){i, tokens->count}, "{ ; , ) =");
        if (!tokens_are(tokens, open, "{"))
            continue;
        long long value = 0;
        bool has_value = true;
        for (Range rest = {open + 1, tokens_closer(tokens, open)}; rest.first < rest.end; value++) {
            while (tokens_are_kind(tokens, rest.first, TOKEN_DIRECTIVE))
                rest.first++;
            size_t end = syntax_find(tokens, rest, ",");
            if (tokens_are(tokens, rest.first + 1, "="))
                has_value = numbers_evaluate(document, tokens, (Range){rest.first + 2, end}, &value);
            if (tokens_are_kind(tokens, rest.first, TOKEN_WORD))
                add_constant(document, tokens, rest.first);
            if (tokens_are_kind(tokens, rest.first, TOKEN_WORD) && has_value)
                add_value(document, tokens, rest.first, value);
            rest.first = end + 1;
        }
    }
}

/* The next token that is in no function's body, list of parameters or subscript. */
static size_t next_at_file_scope(const Tokens *tokens, size_t position) {
    bool opens_body = tokens_are(tokens, position, "{") && syntax_is_any(tokens, position - 1, ") ;") &&
                      !tokens_are(tokens, position - 2, ")");
    return (opens_body || syntax_is_any(tokens, position, "( [") ? tokens_closer(tokens, position) : position) + 1;
}

static bool names_array(const Tokens *tokens, size_t position) {
    return tokens_are_kind(tokens, position, TOKEN_WORD) && tokens_are(tokens, position + 1, "[");
}

/* An array gets the count of its declarations here, and its size below. */
static void read_declarations(const Document *document, const Tokens *tokens, json_object *array_counts) {
    bool is_const = false;
    bool has_array_type = false;
    for (size_t i = 0; i < tokens->count; i = next_at_file_scope(tokens, i)) {
        is_const = (is_const || syntax_is_any(tokens, i, "const constexpr")) && !tokens_are(tokens, i, ";");
        if (is_const && tokens_are_kind(tokens, i, TOKEN_WORD) && tokens_are(tokens, i + 1, "="))
            add_constant(document, tokens, i);
        /* After `typedef char Block[SIZE]`, `Block spare` declares an array too. */
        if (syntax_is_any(tokens, i, "; {"))
            has_array_type = false;
        else if (tokens_are_kind(tokens, i + 1, TOKEN_WORD) && entry_for(document->array_sizes, tokens, i))
            has_array_type = true;
        bool is_declared = tokens_are_kind(tokens, i, TOKEN_WORD) && syntax_is_any(tokens, i + 1, "; , =");
        if (names_array(tokens, i) || (has_array_type && is_declared)) {
            set_entry(array_counts, tokens, i,
                      json_object_new_int(json_int(entry_for(array_counts, tokens, i), 0) + 1));
            set_entry(document->array_sizes, tokens, i, json_object_new_int(SIZE_MAY_CHANGE));
        }
        long long length;
        if (names_array(tokens, i) && !tokens_are(tokens, tokens_closer(tokens, i + 1) + 1, "[") &&
            numbers_evaluate(document, tokens, (Range){i + 2, tokens_closer(tokens, i + 1)}, &length))
            add_value(document, tokens, i, length);
    }
}

/* A size is fixed when the file itself gives it as a number, once and in every configuration. */
static void read_fixed_sizes(const Document *document, json_object *array_counts) {
    const Tokens *tokens = &document->expressions;
    for (size_t i = 0; i < tokens->count; i = next_at_file_scope(tokens, i)) {
        long long size;
        if (names_array(tokens, i) && json_int(entry_for(array_counts, tokens, i), 0) == 1 &&
            syntax_number(tokens, i + 2, &size) && tokens_are(tokens, i + 3, "]") && !tokens_are(tokens, i + 4, "[") &&
            directive_around(tokens, i) == tokens->count)
            set_entry(document->array_sizes, tokens, i, json_object_new_int64(size));
    }
}

void constants_read_c(Document *document, const char *preprocessed) {
    Tokens tokens = syntax_read(preprocessed, strlen(preprocessed), false);
    json_object *array_counts = json_object_new_object();
    read_enumerators(document, &tokens);
    read_declarations(document, &tokens, array_counts);
    read_fixed_sizes(document, array_counts);
    json_object_put(array_counts);
    tokens_free(&tokens);
}

/* A proof knows the length of `final int[] cells = new int[SIZE]`. */
static void read_java_array(const Document *document, size_t name, size_t end) {
    const Tokens *tokens = &document->expressions;
    size_t open = name + 4;
    long long length;
    if (!tokens_are(tokens, name + 2, "new") || !tokens_are(tokens, open, "[") ||
        tokens_closer(tokens, open) + 1 != end)
        return;
    bool is_fixed = open + 3 == end && syntax_number(tokens, open + 1, &length);
    set_entry(document->array_sizes, tokens, name, json_object_new_int64(is_fixed ? length : SIZE_MAY_CHANGE));
    if (numbers_evaluate(document, tokens, (Range){open + 1, end - 1}, &length))
        add_value(document, tokens, name, length);
}

static void read_java_field(const Document *document, size_t type, size_t name, size_t end) {
    const Tokens *tokens = &document->expressions;
    /* The compiler takes no value out of an array or an object, whatever its name looks like. */
    bool is_folded = syntax_is_any(tokens, type, "boolean byte char short int long float double String") &&
                     !tokens_are(tokens, type + 1, "[");
    if (is_folded || !entry_for(document->constants, tokens, name))
        set_entry(document->constants, tokens, name, json_object_new_boolean(is_folded));
    long long value;
    if (numbers_evaluate(document, tokens, (Range){name + 2, end}, &value))
        add_value(document, tokens, name, value);
    read_java_array(document, name, end);
}

void constants_read_java(Document *document) {
    const Tokens *tokens = &document->expressions;
    for (size_t i = 0; (i = tokens_find(tokens, i, "final")) < tokens->count; i++) {
        static const char of_fields[] = "static private protected public";
        if (!syntax_is_any(tokens, i - 1, of_fields) && !syntax_is_any(tokens, i + 1, of_fields))
            continue;
        size_t end = syntax_find(tokens, (Range){i, tokens->count}, "; { (");
        size_t type = i;
        while (syntax_is_any(tokens, type, "final static private protected public transient"))
            type++;
        for (size_t name = i; name < end; name++)
            if (tokens_are(tokens, name + 1, "="))
                read_java_field(document, type, name, end);
    }
}

/* Other classes are not read, so their constants are known by Java's conventions: `SIZE`, or `Limits.size`. */
static bool looks_like_java_constant(const Tokens *tokens, size_t position) {
    if (syntax_is_any(tokens, position + 1, "( . class") || tokens_are_kind(tokens, position + 1, TOKEN_WORD))
        return false;
    const Token *token = &tokens->items[position];
    bool has_capitals_only = isupper((unsigned char)tokens->text[token->start]);
    for (size_t offset = token->start; offset < token->end; offset++)
        has_capitals_only &= !islower((unsigned char)tokens->text[offset]);
    bool follows_class = position >= 2 && tokens_are(tokens, position - 1, ".") &&
                         isupper((unsigned char)tokens->text[tokens->items[position - 2].start]);
    return has_capitals_only || follows_class;
}

/* The answer is remembered, and is "no" meanwhile, since a macro may name itself. */
static bool macro_has_constant(const Document *document, const Tokens *uses, size_t position) {
    const char *definition = json_text(entry_for(document->macros, uses, position), NULL);
    if (!definition || syntax_is_any(uses, position, "NULL true false assert"))
        return false;
    set_entry(document->constants, uses, position, json_object_new_boolean(false));
    Tokens tokens = tokens_read(definition, strlen(definition), true);
    bool found = false;
    for (size_t i = 0; i < tokens.count && !found; i++) {
        bool is_idiom = syntax_is_any(&tokens, i - 2, "while void") && tokens_are(&tokens, i, "0");
        found = (tokens_are_kind(&tokens, i, TOKEN_LITERAL) && !is_idiom) || constants_has(document, &tokens, i);
    }
    tokens_free(&tokens);
    if (found)
        add_constant(document, uses, position);
    return found;
}

bool constants_has(const Document *document, const Tokens *tokens, size_t position) {
    if (!tokens_are_kind(tokens, position, TOKEN_WORD))
        return false;
    json_object *known = entry_for(document->constants, tokens, position);
    if (document->is_java)
        return known ? json_object_get_boolean(known) : looks_like_java_constant(tokens, position);
    if (syntax_is_any(tokens, position - 1, "-> ."))
        return false;
    if (known)
        return json_object_get_boolean(known);
    return syntax_is_any(tokens, position, "sizeof _Alignof __alignof__ alignof __builtin_offsetof") ||
           macro_has_constant(document, tokens, position);
}

long long constants_array_size(const Document *document, const Tokens *tokens, size_t position) {
    json_object *size = entry_for(document->array_sizes, tokens, position);
    return size ? json_object_get_int64(size) : NO_ARRAY;
}
