/* holdfast annotate: writes what Holdfast knows into the source, as plain asserts. Nothing is printed or written until
 * every file has been dealt with. */
#include "cli/annotate/annotate.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DIFF_DIFFERS = 1, PERMISSION_BITS = 07777 };

static void accept_text(Document *document, Text text) {
    facts_clear(document);
    tokens_free(&document->tokens);
    tokens_free(&document->expressions);
    free(document->accepted.bytes);
    document->accepted = text;
    document->tokens = tokens_read(text.bytes ? text.bytes : "", text.size, document->is_java);
    document->expressions = syntax_read(document->tokens.text, text.size, document->is_java);
}

static void close_document(Document *document) {
    accept_text(document, (Text){0});
    free(document->original.bytes);
    free(document->added_lines);
    json_object_put(document->notes);
    json_object_put(document->constants);
    json_object_put(document->functions_with_constants);
    json_object_put(document->macros);
    json_object_put(document->array_sizes);
    recipe_free(&document->recipe);
    words_free(&document->own_compiler);
}

/* Compilers count that as the end of a line, but diff and git do not. */
static bool has_lone_carriage_return(Text text) {
    for (size_t i = 0; i + 1 < text.size; i++)
        if (text.bytes[i] == '\r' && text.bytes[i + 1] != '\n')
            return true;
    return false;
}

static bool open_document(Document *document, const char *path, const Settings *settings) {
    *document = (Document){.path = path,
                           .is_java = fs_has_suffix(path, ".java"),
                           .notes = json_object_new_object(),
                           .constants = json_object_new_object(),
                           .functions_with_constants = json_object_new_object(),
                           .macros = json_object_new_object(),
                           .array_sizes = json_object_new_object()};
    if (!document->is_java && !fs_has_suffix(path, ".c")) {
        complain("%s is not a source file that annotate reads: its name ends in neither .c nor .java", path);
        return false;
    }
    document->original.bytes = fs_read_file(path, &document->original.size);
    if (!document->original.bytes) {
        complain("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    if (!settings_wants_file(settings, path)) {
        complain("%s is left out by include-files or exclude-files; holdfast config shows them", path);
        return false;
    }
    if (has_lone_carriage_return(document->original)) {
        complain("%s has lines that end in CR alone; save it with LF or CRLF to annotate it", path);
        return false;
    }
    Text copy = {alloc_zeroed(document->original.size + 1), document->original.size};
    memcpy(copy.bytes, document->original.bytes, copy.size);
    accept_text(document, copy);
    if (document->is_java)
        constants_read_java(document);
    document->copy = scratch_file_named(fs_base_name(path));
    return document->copy != NULL;
}

/* Malloc'd; empty when it has none. */
static char *copy_of_value(const Settings *settings, const char *name) {
    const char *value = settings_text(settings, name);
    return alloc_copy(value ? value : "");
}

/* The copies lie outside the project, where its holdfast.conf does not reach. */
static void pin_settings(Settings *settings) {
    static const char *const kept[] = {"effort",
                                       "checks",
                                       "cache-dir",
                                       "cache-size",
                                       "unshared-heap",
                                       "assert-functions",
                                       "include-functions",
                                       "exclude-functions",
                                       NULL};
    for (const char *const *name = kept; *name; name++) {
        char *value = copy_of_value(settings, *name);
        settings_set(settings, *name, value);
        free(value);
    }
    if (!settings_text(settings, "effort"))
        settings_set(settings, "effort", "deep");
    settings_set(settings, "record", "");
    settings_set(settings, "include-files", "");
    settings_set(settings, "exclude-files", "");
}

/* A new precondition can make more provable. Each round fills a place for good, so this ends. */
static bool fill_places(const Batch *batch) {
    bool has_grown = true;
    for (bool in_copies = false; has_grown; in_copies = true) {
        if (!batch_find_facts(batch, in_copies))
            return false;
        /* A model sees the originals alone: suppressions and its examples go by their paths. */
        settings_set(batch->arguments->settings, "llm-model", "");
        if (!batch_test_facts(batch))
            return false;
        has_grown = false;
        for (size_t i = 0; i < batch->count; i++) {
            Text draft = draft_of(&batch->documents[i]);
            has_grown |= draft.size > batch->documents[i].accepted.size;
            accept_text(&batch->documents[i], draft);
        }
    }
    return true;
}

static bool annotate(const Batch *batch) {
    Settings *settings = batch->arguments->settings;
    char *model = copy_of_value(settings, "llm-model");
    bool is_well = fill_places(batch);
    settings_set(settings, "llm-model", model);
    free(model);
    return is_well;
}

static bool print_diff(const Document *document) {
    char *here = fs_resolve(".");
    char *resolved = fs_resolve(document->path);
    const char *name = fs_below(here, resolved) ? fs_below(here, resolved) : document->path;
    /* In a diff's header, a tab ends a name that has spaces. */
    char *before = alloc_format("a/%s%s", name, strchr(name, ' ') ? "\t" : "");
    char *after = alloc_format("b%s", before + 1);
    const char *argv[] = {"diff",    "--text", "--unified", "--label",      before,
                          "--label", after,    "-",         document->copy, NULL};
    ProcessResult result;
    process_run(&(ProcessRequest){argv, document->original.bytes, document->original.size, 0}, &result);
    bool printed = result.exit_code == DIFF_DIFFERS;
    if (printed) {
        fwrite(result.output, 1, result.output_size, stdout);
    } else {
        char *failure = process_failure(&result);
        complain("diff %s", failure);
        free(failure);
    }
    process_result_free(&result);
    free(after);
    free(before);
    free(resolved);
    free(here);
    return printed;
}

/* The file that a link leads to is replaced in one step, and keeps its permissions. */
static bool write_back(const Document *document) {
    char *target = fs_resolve(document->path);
    char *temporary = alloc_format("%s.annotated-%ld", target, (long)getpid());
    Text now = {0};
    now.bytes = fs_read_file(target, &now.size);
    struct stat status;
    bool written = false;
    if (!now.bytes || now.size != document->original.size ||
        memcmp(now.bytes, document->original.bytes, now.size) != 0) {
        complain("%s changed meanwhile, so it is left as it is", document->path);
    } else {
        written = access(target, W_OK) == 0 && stat(target, &status) == 0 &&
                  fs_write_atomically(temporary, document->accepted.bytes, document->accepted.size) &&
                  chmod(temporary, status.st_mode & PERMISSION_BITS) == 0 && rename(temporary, target) == 0;
        if (!written) {
            complain("cannot write %s: %s", document->path, strerror(errno));
            unlink(temporary);
        }
    }
    free(now.bytes);
    free(temporary);
    free(target);
    return written;
}

static bool is_named_earlier(const Words *paths, size_t index) {
    char *own = fs_resolve(paths->items[index]);
    bool found = false;
    for (size_t i = 0; i < index && !found; i++) {
        char *other = fs_resolve(paths->items[i]);
        found = strcmp(own, other) == 0;
        free(other);
    }
    free(own);
    return found;
}

/* Java files come last, as one batch; each C file is a batch of its own. */
static bool open_documents(const Arguments *arguments, Document *documents, size_t *count) {
    const Words *paths = &arguments->operands;
    for (int wants_java = 0; wants_java <= 1; wants_java++)
        for (size_t i = 0; i < paths->count; i++)
            if (fs_has_suffix(paths->items[i], ".java") == wants_java && !is_named_earlier(paths, i) &&
                !open_document(&documents[(*count)++], paths->items[i], arguments->settings))
                return false;
    return true;
}

static bool annotate_all(const Arguments *arguments, Document *documents, size_t count) {
    CompileCommands database = {0};
    bool is_well = true;
    for (Document *first = documents; first < documents + count && is_well;) {
        Batch batch = {first, first->is_java ? (size_t)(documents + count - first) : 1, arguments};
        is_well = first->is_java ||
                  recipe_find(&first->recipe, first->path, &arguments->compiler_flags, arguments->settings, &database);
        is_well = is_well && annotate(&batch);
        first += batch.count;
    }
    compile_commands_free(&database);
    return is_well;
}

/* A file that cannot be written does not hold back the others, and each such file is named. */
static bool deliver_all(const Arguments *arguments, const Document *documents, size_t count) {
    bool is_well = true;
    for (const Document *document = documents; document < documents + count; document++) {
        notes_print(document);
        if (document->accepted.size > document->original.size)
            is_well &= arguments_option(arguments, "write") ? write_back(document) : print_diff(document);
    }
    return is_well;
}

static Status run(const Arguments *arguments) {
    if (arguments->operands.count == 0)
        return complain("annotate needs a source file");
    if (!arguments_load_settings(arguments, arguments->operands.items[0]))
        return STATUS_ERROR;

    Document *documents = alloc_zeroed(arguments->operands.count * sizeof *documents);
    size_t count = 0;
    bool is_well = open_documents(arguments, documents, &count);
    pin_settings(arguments->settings);
    setenv("LANGUAGE", "C", true); /* GCC's messages are read. */
    is_well = is_well && annotate_all(arguments, documents, count) && deliver_all(arguments, documents, count);
    for (size_t i = 0; i < count; i++)
        close_document(&documents[i]);
    free(documents);
    return is_well ? STATUS_OK : STATUS_ERROR;
}

const Command annotate_command = {
    .name = "annotate",
    .operands = "FILE...",
    .summary = "Write invariants and preconditions into C or Java source, as plain asserts",
    .details = "Prints a diff that git apply takes. Every new assert compiles, and a second run adds nothing.",
    .options = {{"write", NULL, "Change the files instead"}},
    .takes_compiler_flags = true,
    .run = run,
};
