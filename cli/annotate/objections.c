/* Compiles a C draft as the project would: with its own compiler, dialect and warnings, with NDEBUG and without. A file
 * may have had warnings before, so only the new ones count. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool accepts(const Recipe *recipe, const Words *compiler) {
    ProcessResult result;
    bool succeeded = recipe_run(recipe, compiler, "-w -E -xc", "/dev/null", &result);
    process_result_free(&result);
    return succeeded;
}

/* GCC rejects a warning that only Clang has. */
static void add_known_warnings(const Recipe *recipe, Words *compiler) {
    const Words *warnings = &recipe->build.warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        Words trial = {0};
        words_add_all(&trial, compiler);
        words_add(&trial, warnings->items[i]);
        if (accepts(recipe, &trial))
            words_add(compiler, warnings->items[i]);
        words_free(&trial);
    }
}

void objections_choose_compiler(Document *document) {
    const Recipe *recipe = &document->recipe;
    Words *compiler = &document->own_compiler;
    if (recipe->build.compiler && strcmp(recipe->build.compiler, "holdfast-cc") != 0) {
        words_add(compiler, recipe->build.compiler);
        if (recipe->build.target)
            words_add_format(compiler, "--target=%s", recipe->build.target);
        words_add_all(compiler, &recipe->build.warnings);
        if (accepts(recipe, compiler))
            return;
        words_free(compiler);
        complain("%s: %s does not run here, so the asserts are compiled with GCC instead", document->path,
                 recipe->build.compiler);
    }
    words_add_all(compiler, &recipe->compiler);
    add_known_warnings(recipe, compiler);
}

static bool is_objection(const char *line) {
    return fnmatch("[! ]*: @(warning|error|fatal error): *", line, FNM_EXTMATCH) == 0;
}

/* The number after the copy's name, or 0. */
static int line_in(const Document *document, const char *said) {
    size_t length = strlen(document->copy);
    bool is_in_copy = word_starts_with(said, document->copy) && said[length] == ':';
    return is_in_copy ? (int)strtol(said + length + 1, NULL, 10) : 0;
}

/* Adds a list of objects: the `text` of a warning or an error, and its `line` in the copy. One that points into a
 * header gets the line of its first note that does not. */
static void compile(const Document *document, const char *flags, json_object *objections) {
    ProcessResult result;
    bool compiled = recipe_run(&document->recipe, &document->own_compiler, flags, document->copy, &result);
    json_object *latest = NULL;
    for (char *rest = result.errors; rest;) {
        const char *said = strsep(&rest, "\n");
        if (is_objection(said)) {
            latest = json_append_object(objections);
            char *text = alloc_format("%s%s", flags, strstr(said, ": "));
            json_set_text(latest, "text", text);
            free(text);
        }
        if (latest && !json_field(latest, "line") && line_in(document, said) > 0)
            json_set_int(latest, "line", line_in(document, said));
    }
    if (!compiled && !latest)
        json_set_text(json_append_object(objections), "text", flags);
    process_result_free(&result);
}

int objections_count(const Document *document) {
    json_object *objections = json_object_new_array();
    compile(document, "-fsyntax-only " WITH_ASSERTS, objections);
    int count = json_count(objections);
    json_object_put(objections);
    return count;
}

json_object *objections_to_copy(const Document *document) {
    json_object *objections = json_object_new_array();
    compile(document, "-S -o /dev/null " WITH_ASSERTS, objections);
    compile(document, "-S -o /dev/null " WITHOUT_ASSERTS, objections);
    return objections;
}

bool objections_include(json_object *objections, const char *text, int line) {
    for (int i = 0; i < json_count(objections); i++) {
        json_object *objection = json_item(objections, i);
        if (json_int(json_field(objection, "line"), 0) == line &&
            strcmp(json_text(json_field(objection, "text"), ""), text) == 0)
            return true;
    }
    return false;
}
