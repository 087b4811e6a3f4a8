/* What `check` examines: a record folder, the files that are named, or the C files of compile_commands.json. */
#include "cli/check/check.h"
#include "cli/lower/lower.h"
#include "common/fs.h"
#include "common/record_set.h"

#include <stdlib.h>
#include <string.h>

static bool take_records(Subject *subject, const Arguments *arguments, const char *folder) {
    if (arguments->operands.count > 1) {
        complain("%s takes one record folder, or source files, and %s is a folder", arguments->command->name, folder);
        return false;
    }
    subject->root = source_root(arguments);
    if (!subject->root)
        return false;
    words_add_format(&subject->operands, "--source-root=%s", subject->root);
    words_add_format(&subject->operands, "%s%s", folder[0] == '-' ? "./" : "", folder);
    return true;
}

static const char *root_of_unit(const char *path) {
    json_object *unit = json_object_from_file(path);
    Settings *settings = settings_new();
    settings_load(settings, results_text(unit, "file"));
    const char *root = record_path_from(".", settings_root(settings));
    settings_free(settings);
    json_object_put(unit);
    return root;
}

/* A file that does not compile need not hide the findings in the others, but its complaint is the last word when
 * there is no other. */
static bool lower(Subject *subject, const Arguments *arguments, const Words *sources, CompileCommands *database) {
    if (arguments_option(arguments, "source-root")) {
        complain("--source-root is for records; to check source files, run check in their project");
        return false;
    }
    Words c_files = {0};
    Words java_files = {0};
    for (size_t i = 0; i < sources->count; i++)
        words_add(fs_has_suffix(sources->items[i], ".java") ? &java_files : &c_files, sources->items[i]);

    const Words *flags = &arguments->compiler_flags;
    lower_many_c(&c_files, flags, arguments->settings, database, &subject->operands, &subject->failed);
    if (java_files.count > 0 && !lower_java(&java_files, flags, arguments->settings, &subject->operands))
        words_add_all(&subject->failed, &java_files);
    if (subject->operands.count + subject->failed.count == 0)
        complain("there is no class in %s", sources->count > 1 ? "these files" : sources->items[0]);
    words_free(&java_files);
    words_free(&c_files);
    if (subject->operands.count == 0)
        return false;
    subject->root = root_of_sources(arguments->settings);
    subject->engine_root = root_of_unit(subject->operands.items[0]);
    return true;
}

static bool take_files(Subject *subject, const Arguments *arguments) {
    const Words *sources = &arguments->operands;
    for (size_t i = 0; i < sources->count; i++)
        if (!lower_accepts(sources->items[i], arguments->settings))
            return false;
    CompileCommands database = {0};
    return lower(subject, arguments, sources, &database);
}

static void note_left_out(Subject *subject, RecordTexts files, const char *cause) {
    if (files.count > 0)
        PUSH(subject->notices, arena_format("not examined, as %s: %s", cause, names_in_brief(files)));
}

static Words wanted_c_files(Subject *subject, const Words *files, const Settings *settings) {
    const char *here = record_path_from(".", ".");
    RecordTexts foreign = {0};
    RecordTexts excluded = {0};
    Words wanted = {0};
    for (size_t i = 0; i < files->count; i++) {
        const char *below = fs_below(here, files->items[i]);
        const char *file = arena_format("%s", below && below[0] != '-' ? below : files->items[i]);
        if (!fs_has_suffix(file, ".c"))
            PUSH(foreign, file);
        else if (!settings_wants_file(settings, file))
            PUSH(excluded, file);
        else
            words_add(&wanted, file);
    }
    note_left_out(subject, foreign, "only C is read from compile_commands.json");
    note_left_out(subject, excluded, "include-files or exclude-files says");
    return wanted;
}

static bool take_compile_commands(Subject *subject, const Arguments *arguments, const char *path) {
    CompileCommands database = {0};
    Words files = {0};
    bool is_well = compile_commands_list(&database, path, &files);
    Words sources = wanted_c_files(subject, &files, arguments->settings);
    if (is_well && sources.count == 0)
        complain("%s has no C file that the settings let Holdfast examine", path);

    /* Each file must get its flags from this list, and not from one that lies nearer to it. */
    settings_set(arguments->settings, "compile-commands", path);
    is_well = sources.count > 0 && lower(subject, arguments, &sources, &database);
    words_free(&sources);
    words_free(&files);
    compile_commands_free(&database);
    return is_well;
}

static bool take_project(Subject *subject, const Arguments *arguments) {
    const char *records = arguments_find_records(arguments, NULL);
    if (records && !settings_is_from_flag(arguments->settings, "compile-commands"))
        return take_records(subject, arguments, records);

    char *path = compile_commands_of_project(arguments->settings);
    if (!path)
        complain("there are no records and no compile_commands.json here; make records with "
                 "holdfast run -- BUILD COMMAND, or name the source files");
    bool is_found = path && take_compile_commands(subject, arguments, path);
    free(path);
    return is_found;
}

bool subject_find(Subject *subject, const Arguments *arguments) {
    *subject = (Subject){0};
    const char *first = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    if (first && !fs_is_folder(first))
        return arguments_load_settings(arguments, first) && take_files(subject, arguments);
    if (arguments->compiler_flags.count > 0) {
        complain("compiler flags need source files, named before --");
        return false;
    }
    if (!arguments_load_settings(arguments, NULL))
        return false;
    return first ? take_records(subject, arguments, first) : take_project(subject, arguments);
}

void subject_free(Subject *subject) {
    words_free(&subject->operands);
    words_free(&subject->failed);
}
