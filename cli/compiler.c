/* Chooses the C compiler, and spells the flags that load the plugin into it. */
#include "cli/compiler.h"

#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/settings_table.h"
#include "common/stamp.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_not_wrapper(const char *path) {
    char *resolved = fs_resolve(path);
    bool wrapper = strcmp(fs_base_name(resolved), "holdfast-cc") == 0;
    free(resolved);
    return !wrapper;
}

static bool names_wrapper(const char *word) {
    char *program = process_find_program(word);
    bool wrapper = !is_not_wrapper(program ? program : word);
    free(program);
    return wrapper;
}

Words compiler_from_variable(const char *variable) {
    Words command = {0};
    const char *value = getenv(variable);
    if (!value)
        return command;

    /* A path with a space in it is one word, if there is such a file. */
    if (strchr(value, '/') && access(value, X_OK) == 0)
        words_add(&command, value);
    else
        words_add_split(&command, value);
    for (size_t i = 0; i < command.count; i++)
        if (names_wrapper(command.items[i]))
            words_free(&command);
    return command;
}

Words compiler_on_path(void) {
    Words command = {0};
    char *program = names_wrapper("gcc") ? process_find_program_if("gcc", is_not_wrapper) : NULL;
    words_add(&command, program ? program : "gcc");
    free(program);
    return command;
}

Words compiler_at_hand(void) {
    Words command = compiler_from_variable("HOLDFAST_CC");
    if (command.count == 0)
        command = compiler_from_variable("CC");
    return command.count > 0 ? command : compiler_on_path();
}

/* The compiler's malloc'd output for these options and this source. */
static char *ask(const Words *compiler, const char *options, const char *source) {
    Words command = {0};
    words_add_all(&command, compiler);
    words_add_split(&command, options);
    ProcessRequest request = {.argv = words_argv(&command), .input = source, .input_size = strlen(source)};
    ProcessResult result;
    process_run(&request, &result);
    char *output = alloc_copy(result.output);
    process_result_free(&result);
    words_free(&command);
    return output;
}

char *compiler_target(const Words *compiler) {
    char *target = ask(compiler, "-dumpmachine", "");
    target[strcspn(target, "\n")] = '\0';
    return target;
}

/* The wording of --version varies by distribution, and Clang defines GCC's macros too. */
char *compiler_release(const Words *compiler) {
    static const char source[] = "#ifdef __clang__\n"
                                 "release: Clang __clang_major__ __clang_minor__ __clang_patchlevel__\n"
                                 "#elif defined __GNUC__\n"
                                 "release: GCC __GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__\n"
                                 "#endif\n";
    char *output = ask(compiler, "-E -P -xc -", source);
    const char *line = strstr(output, "release: ");
    Words words = {0};
    words_add_split(&words, line ? line + strlen("release: ") : "");
    char *release = NULL;
    if (words.count == 4)
        release = alloc_format("%s %s.%s.%s", words.items[0], words.items[1], words.items[2], words.items[3]);
    words_free(&words);
    free(output);
    return release;
}

void add_flag_settings(Words *command, const Settings *settings, const char *prefix) {
    for (size_t i = 0; i < setting_count; i++) {
        const char *name = setting_specs[i].name;
        const char *value = settings_text(settings, name);
        if (settings_is_from_flag(settings, name))
            words_add_format(command, "%s%s=%s", prefix, name, value ? value : "");
    }
}

void compiler_add_plugin(Words *command, const char *plugin, const Settings *settings) {
    words_add_format(command, "-fplugin=%s", plugin);
    add_flag_settings(command, settings, PLUGIN_ARGUMENT);
}

void compiler_add_digest(Words *command, const Settings *settings) {
    char *digest = stamp_of_setup(settings, NULL, NULL);
    words_add_format(command, PLUGIN_ARGUMENT "digest=%s", digest);
    free(digest);
}
