/* Finds the functions that an edit has touched, so that their asserts can be reviewed with it. */
#include "cli/annotate/since.h"

#include "cli/diff/diff.h"
#include "common/fs.h"

#include <stdlib.h>
#include <string.h>

struct Since {
    Base base;
};

const Since *since_open(const char *base, const char *root) {
    Since *since = NEW(Since, 1);
    if (!*base) {
        complain("--since needs a git revision, or a folder with the old tree");
        return NULL;
    }
    if (!base_open(&since->base, base, record_path_from(".", root), (TextList){0}))
        return NULL;
    if (since->base.records)
        complain("--since needs the old sources, and %s has only records", base);
    return since->base.records ? NULL : since;
}

static const char *key_of(const Tokens *tokens, SourceFunctionList functions, const SourceFunction *function) {
    const char *name = source_spelling(tokens, function->name, function->name);
    int namesakes = 0;
    for (const SourceFunction *earlier = functions.at; earlier < function; earlier++)
        namesakes += tokens_are(tokens, earlier->name, name);
    return arena_format("%s %d", name, namesakes);
}

const char *since_key_at(const Tokens *tokens, size_t offset) {
    SourceFunctionList functions = source_functions(tokens);
    EACH(function, functions) {
        if (tokens->items[function->first].start <= offset && offset <= tokens->items[function->last].start)
            return key_of(tokens, functions, function);
    }
    return "";
}

static const char *code_of(const Tokens *tokens, const SourceFunction *function) {
    return source_canonical(source_spelling(tokens, function->first, function->last), tokens->is_java);
}

/* A function that has only moved, or got another layout or comment, is among these. */
static json_object *codes_in(const char *path, bool is_java) {
    json_object *codes = json_object_new_object();
    size_t size = 0;
    char *text = fs_read_file(path, &size);
    Tokens tokens = tokens_read(text ? text : "", text ? size : 0, is_java);
    SourceFunctionList functions = source_functions(&tokens);
    EACH(function, functions)
        json_set_flag(codes, code_of(&tokens, function), true);
    tokens_free(&tokens);
    free(text);
    return codes;
}

json_object *since_changed_functions(const Since *since, const char *resolved_path, const Tokens *tokens) {
    json_object *changed = json_object_new_object();
    const char *path = fs_below(since->base.top, resolved_path);
    if (path && !base_edit_of(&since->base, path))
        return changed;
    json_object *old = codes_in(path ? old_path(&since->base, path) : "", tokens->is_java);
    SourceFunctionList functions = source_functions(tokens);
    EACH(function, functions) {
        if (!json_field(old, code_of(tokens, function)))
            json_set_flag(changed, key_of(tokens, functions, function), true);
    }
    json_object_put(old);
    return changed;
}
