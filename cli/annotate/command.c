/* holdfast annotate: writes what Holdfast knows into the source, as plain asserts. Nothing is printed or written until
 * every file has been dealt with. */
#include "cli/annotate/annotate.h"
#include "cli/annotate/since.h"
#include "cli/results.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef LIST(Document) DocumentList;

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
    json_object_put(document->values);
    json_object_put(document->contracts);
    json_object_put(document->changed);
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

static bool open_document(Document *document, const char *path, const Arguments *arguments) {
    const Settings *settings = arguments->settings;
    *document = (Document){.path = arena_format("%s", path),
                           .resolved = record_path_from(".", path),
                           .is_java = fs_has_suffix(path, ".java"),
                           .notes = json_object_new_object(),
                           .constants = json_object_new_object(),
                           .functions_with_constants = json_object_new_object(),
                           .values = json_object_new_object(),
                           .contracts = json_object_new_object(),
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
    if (document->is_java && arguments_option(arguments, "attributes")) {
        complain("--attributes is for C, and %s is Java", path);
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
    document->resolved_copy = document->copy ? record_path_from(".", document->copy) : NULL;
    return document->copy != NULL;
}

/* Malloc'd; empty when it has none. */
static char *copy_of_value(const Settings *settings, const char *name) {
    const char *value = settings_text(settings, name);
    return alloc_copy(value ? value : "");
}

/* The copies lie outside the project, where its holdfast.conf does not reach. */
static void pin_settings(Settings *settings, bool is_project) {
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
        settings_set(settings, "effort", is_project ? "quick" : "deep");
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
            Document *document = &batch->documents[i];
            Text draft = draft_of(document, AS_WRITTEN);
            document->is_finished = draft.size == document->accepted.size;
            has_grown |= !document->is_finished;
            accept_text(document, draft);
            json_object_put(document->contracts);
            document->contracts = NULL;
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

static bool is_open(DocumentList documents, const char *path) {
    const char *resolved = record_path_from(".", path);
    EACH(document, documents) {
        if (strcmp(document->resolved, resolved) == 0)
            return true;
    }
    return false;
}

/* Java files come last, as one batch; each C file is a batch of its own. */
static bool open_documents(const Arguments *arguments, const Words *paths, DocumentList *documents) {
    for (int wants_java = 0; wants_java <= 1; wants_java++) {
        for (size_t i = 0; i < paths->count; i++) {
            if (fs_has_suffix(paths->items[i], ".java") != wants_java || is_open(*documents, paths->items[i]))
                continue;
            PUSH(*documents, (Document){0});
            if (!open_document(&documents->at[documents->count - 1], paths->items[i], arguments))
                return false;
        }
    }
    return true;
}

/* The sources of the units that lie in the project and that the settings want, named from the current folder. */
static bool open_project(const Arguments *arguments, json_object *answer, DocumentList *documents) {
    const char *here = record_path_from(".", ".");
    json_object *units = json_field(answer, "units");
    Words paths = {0};
    for (int i = 0; i < json_count(units); i++) {
        const char *file = record_path_from(".", results_text(json_item(units, i), "file"));
        const char *below = fs_below(here, file);
        bool is_source =
            fs_has_suffix(file, ".c") || (fs_has_suffix(file, ".java") && !arguments_option(arguments, "attributes"));
        json_set_text(json_item(units, i), "file", file);
        if (is_source && fs_below(results_text(answer, "root"), file) && settings_wants_file(arguments->settings, file))
            words_add(&paths, below && below[0] != '-' ? below : file);
    }
    bool is_well = open_documents(arguments, &paths, documents);
    words_free(&paths);
    return is_well;
}

/* Records keep no warnings, so a draft must have no new one of the usual ones. */
static void take_recorded_flags(Document *document, json_object *answer) {
    json_object *units = json_field(answer, "units");
    json_object *flags = NULL;
    for (int i = 0; i < json_count(units) && !flags; i++)
        if (results_text_is(json_item(units, i), "file", document->resolved))
            flags = json_field(json_item(units, i), "flags");
    BuildCommand build = build_command_of_record(flags, results_text(answer, "root"));
    words_add_all(&build.flags, &document->recipe.flags);
    words_free(&document->recipe.flags);
    words_add_all(&document->recipe.flags, &build.flags);
    words_add_split(&document->recipe.build.warnings, "-Wall -Wextra -Wpedantic");
    build_command_free(&build);
}

static bool annotate_all(const Arguments *arguments, DocumentList documents, json_object *answer) {
    Habits habits = {json_object_new_object(), .with_message = json_object_new_object()};
    EACH(document, documents) {
        habits_add(&habits, document);
        contracts_give(document, answer);
    }
    CompileCommands database = {0};
    bool is_well = true;
    for (int first = 0; first < documents.count && is_well;) {
        Document *document = &documents.at[first];
        Batch batch = {document, document->is_java ? (size_t)(documents.count - first) : 1, arguments, &habits};
        first += (int)batch.count;
        if (batch.count == 1 && document->is_finished)
            continue;
        is_well = document->is_java || recipe_find(&document->recipe, document->path, &arguments->compiler_flags,
                                                   arguments->settings, &database);
        if (is_well && !document->is_java && document->is_of_project && !document->recipe.build.compiler)
            take_recorded_flags(document, answer);
        is_well = is_well && annotate(&batch);
    }
    compile_commands_free(&database);
    json_object_put(habits.macros);
    json_object_put(habits.with_message);
    return is_well;
}

/* A file that cannot be written does not hold back the others, and each such file is named. */
static bool deliver_all(const Arguments *arguments, DocumentList documents) {
    bool is_well = true;
    EACH(document, documents) {
        notes_print(document);
        if (document->accepted.size > document->original.size)
            is_well &= arguments_option(arguments, "write") ? deliver_in_place(document) : deliver_as_diff(document);
    }
    return is_well;
}

static Status run(const Arguments *arguments) {
    const Words *operands = &arguments->operands;
    bool is_project = operands->count == 0 || fs_is_folder(operands->items[0]);
    if (!arguments_load_settings(arguments, is_project ? NULL : operands->items[0]))
        return STATUS_ERROR;
    setenv("LANGUAGE", "C", true); /* GCC's messages are read. */

    const char *base = arguments_option(arguments, "since");
    const Since *since = base ? since_open(base, settings_root(arguments->settings)) : NULL;
    if (base && !since)
        return STATUS_ERROR;

    DocumentList documents = {0};
    json_object *answer =
        is_project || open_documents(arguments, operands, &documents) ? contracts_find(arguments) : NULL;
    bool is_well = answer && (!is_project || open_project(arguments, answer, &documents));
    EACH(document, documents) {
        document->is_of_project = is_project && !json_flag(answer, "lacks_files");
        document->changed =
            since && is_well ? since_changed_functions(since, document->resolved, &document->tokens) : NULL;
        document->is_finished = document->changed && json_object_object_length(document->changed) == 0;
        document->wants_attributes = arguments_option(arguments, "attributes") != NULL;
        document->wants_all = arguments_option(arguments, "all") != NULL;
    }
    pin_settings(arguments->settings, is_project);
    is_well = is_well && annotate_all(arguments, documents, answer) && deliver_all(arguments, documents);
    EACH(document, documents)
        close_document(document);
    json_object_put(answer);
    return is_well ? STATUS_OK : STATUS_ERROR;
}

const Command annotate_command = {
    .name = "annotate",
    .operands = "[RECORD_DIR | FILE...]",
    .summary = "Write contracts and invariants into C or Java source, as plain asserts",
    .details = "With no operand it takes the whole project, as check does.\n"
               "Prints a diff that git apply takes. Every new assert compiles, and a second run adds nothing.",
    .options = {{"write", NULL, "Change the files instead"},
                {"all", NULL, "Write every fact that is safe to write, and not only the few that are of use"},
                {"attributes", NULL, "In C, write nonnull, access and counted_by in place of asserts"},
                {"since", "BASE", "Only in the functions that differ from this git revision or old tree"}},
    .takes_compiler_flags = true,
    .run = run,
};
