/* Writes and reads a corpus. Comments are left out of it, so that it holds nothing but what a model may be shown. */
#include "common/corpus.h"

#include "common/fs.h"
#include "common/source_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CORPUS_VERSION = 1 };

json_object *corpus_new(void) {
    json_object *corpus = json_object_new_object();
    json_set_text(corpus, "format", "holdfast-corpus");
    json_set_int(corpus, "version", CORPUS_VERSION);
    json_set_array(corpus, "functions");
    return corpus;
}

void corpus_add(json_object *corpus, const char *file, const Tokens *tokens) {
    SourceFunctionList functions = source_functions(tokens);
    EACH(function, functions) {
        if (source_assertions(tokens, function->brace, function->last).count == 0)
            continue;
        const Token *first = &tokens->items[function->first];
        int length = (int)(tokens->items[function->last].end - first->start);
        const char *text = arena_format("%.*s", length, tokens->text + first->start);
        json_object *entry = json_append_object(json_field(corpus, "functions"));
        json_set_text(entry, "name", source_spelling(tokens, function->name, function->name));
        json_set_text(entry, "file", file);
        json_set_int(entry, "line", first->line);
        json_set_text(entry, "language", tokens->is_java ? "Java" : "C");
        json_set_text(entry, "text", source_without_comments(text, tokens->is_java));
    }
}

json_object *corpus_read(const char *path, const char **problem) {
    char *text = fs_read_file(path, NULL);
    if (!text) {
        *problem = arena_format("cannot read the corpus %s: %s", path, strerror(errno));
        return NULL;
    }
    json_object *corpus = json_tokener_parse(text);
    free(text);
    int version = json_int(json_field(corpus, "version"), 0);
    if (strcmp(json_text(json_field(corpus, "format"), ""), "holdfast-corpus") != 0)
        *problem = arena_format("%s is not a corpus; holdfast corpus writes one", path);
    else if (version != CORPUS_VERSION)
        *problem = arena_format("the corpus %s has version %d, not %d; write it again", path, version, CORPUS_VERSION);
    else
        return corpus;
    json_object_put(corpus);
    return NULL;
}
