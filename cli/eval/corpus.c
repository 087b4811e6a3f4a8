/* holdfast corpus: collects the functions that have assertions, as examples for a model's prompts. */
#include "common/corpus.h"
#include "cli/eval/eval.h"
#include "common/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

json_object *corpus_of_files(const Words *files, const Settings *settings) {
    json_object *corpus = corpus_new();
    for (size_t i = 0; i < files->count; i++) {
        size_t size;
        char *text = fs_read_file(files->items[i], &size);
        if (!text) {
            complain("cannot read %s: %s", files->items[i], strerror(errno));
            json_object_put(corpus);
            return NULL;
        }
        Arena *arena = arena_new();
        Arena *outer = arena_switch(arena);
        Tokens tokens = tokens_read(text, size, fs_has_suffix(files->items[i], ".java"));
        char *relative = settings_relative_path(settings, files->items[i]);
        corpus_add(corpus, relative, &tokens);
        free(relative);
        tokens_free(&tokens);
        arena_switch(outer);
        arena_free(arena);
        free(text);
    }
    return corpus;
}

static Status run(const Arguments *arguments) {
    Words files = {0};
    json_object *corpus = sources_find(arguments, &files) ? corpus_of_files(&files, arguments->settings) : NULL;
    words_free(&files);
    if (!corpus)
        return STATUS_ERROR;
    print_json(corpus);
    if (json_count(json_field(corpus, "functions")) == 0)
        complain("no function there has an assertion, so the corpus is empty");
    json_object_put(corpus);
    return STATUS_OK;
}

const Command corpus_command = {
    .name = "corpus",
    .operands = "FILE|FOLDER...",
    .summary = "Collect your functions that have assertions, as examples for a model",
    .details = "Prints JSON. Save it, and name the file in the setting llm-corpus.",
    .run = run,
};
