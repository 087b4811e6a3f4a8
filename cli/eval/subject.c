/* Chooses the methods of a file that have assertions, strips the file, and works out how its copy is compiled. */
#include "cli/eval/eval.h"
#include "cli/lower/compile_commands.h"
#include "cli/lower/lower.h"
#include "common/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

TextList conditions_in(const Tokens *tokens, const SourceFunction *function) {
    TextList conditions = {0};
    SourceAssertionList assertions = source_assertions(tokens, function->brace, function->last);
    EACH(assertion, assertions)
        PUSH(conditions, source_spelling(tokens, assertion->condition_first, assertion->condition_last));
    return conditions;
}

static void choose_methods(const Evaluation *evaluation, const Tokens *tokens, int room, Subject *subject) {
    SourceFunctionList functions = source_functions(tokens);
    for (int i = 0; i < functions.count && subject->methods.count < room; i++) {
        const SourceFunction *function = &functions.at[i];
        Method method = {.name = source_spelling(tokens, function->name, function->name),
                         .first_line = tokens->items[function->first].line,
                         .body_line = tokens->items[function->brace].line,
                         .last_line = tokens->items[function->last].line,
                         .originals = conditions_in(tokens, function)};
        for (int earlier = 0; earlier < i; earlier++)
            method.ordinal += tokens_are(tokens, functions.at[earlier].name, method.name);
        SourceAssertionList assertions = source_assertions(tokens, function->brace, function->last);
        EACH(assertion, assertions) {
            PUSH(method.statements, source_spelling(tokens, assertion->first, assertion->last - assertion->is_body));
            PUSH(method.offsets, (int)tokens->items[assertion->first].start);
        }
        if (method.originals.count > 0 && method.last_line - method.first_line < evaluation->max_lines &&
            settings_wants_function(evaluation->arguments->settings, method.name))
            PUSH(subject->methods, method);
    }
}

static bool is_module_path(const Words *flags, size_t i) {
    static const char *const options[] = {"--patch-module", "-sourcepath", "--source-path", NULL};
    return word_starts_with(flags->items[i], "--patch-module=") ||
           word_starts_with(flags->items[i], "--source-path=") ||
           (i > 0 && word_is_among(flags->items[i - 1], options));
}

/* A file belongs to a module only if it lies on its source path or its patch's, so the workspace joins those paths. */
static void add_java_flags(const Evaluation *evaluation, Subject *subject) {
    Words given = {0};
    Words original = {0};
    words_add_all(&given, &evaluation->arguments->compiler_flags);
    words_add(&original, subject->path);
    java_add_source_path(&given, &original);
    for (size_t i = 0; i < given.count; i++) {
        if (strcmp(given.items[i], "-d") == 0)
            i++;
        else if (is_module_path(&given, i))
            words_add_format(&subject->flags, "%s:%s", given.items[i], evaluation->workspace);
        else
            words_add(&subject->flags, given.items[i]);
    }
    words_free(&original);
    words_free(&given);
}

static bool add_c_flags(const Evaluation *evaluation, Subject *subject) {
    const Arguments *arguments = evaluation->arguments;
    CompileCommands database = {0};
    BuildCommand build;
    bool is_well = compile_commands_find(&database, subject->path, arguments->settings,
                                         arguments->compiler_flags.count == 0, &build);
    if (is_well) {
        char *folder = fs_parent(subject->path);
        words_add_format(&subject->flags, "-iquote%s", folder);
        free(folder);
        words_add_all(&subject->flags, &build.flags);
        c_add_user_flags(&subject->flags, &arguments->compiler_flags);
        build_command_free(&build);
    }
    compile_commands_free(&database);
    return is_well;
}

bool subject_open(const Evaluation *evaluation, size_t number, int room, Subject *subject) {
    const char *path = evaluation->files.items[number];
    *subject = (Subject){.path = path, .number = number, .is_java = fs_has_suffix(path, ".java")};
    subject->folder = workspace_path(evaluation, arena_format("copy/%zu", number));
    subject->copy = arena_format("%s/%s", subject->folder, fs_base_name(path));
    char *text = fs_read_file(path, &subject->size);
    if (!text) {
        complain("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    Tokens tokens = tokens_read(text, subject->size, subject->is_java);
    choose_methods(evaluation, &tokens, room, subject);
    subject->stripped = source_blanked(&tokens, true);
    tokens_free(&tokens);
    free(text);
    if (subject->methods.count == 0)
        return true;
    if (!subject->is_java)
        return add_c_flags(evaluation, subject);
    add_java_flags(evaluation, subject);
    return true;
}

bool subject_write_copy(const Subject *subject, const char *text, size_t size) {
    remove_tree(subject->folder);
    bool is_written = fs_make_folders(subject->folder) && fs_write_atomically(subject->copy, text, size);
    if (!is_written)
        complain("cannot write %s: %s", subject->copy, strerror(errno));
    return is_written;
}
