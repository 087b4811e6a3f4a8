/* Chooses the C compiler and tries the plugin in it. A plugin that does not load fails the compilation before any of
 * its code runs, so only a trial beforehand can keep the build working. */
#include "cli/compiler.h"

#include "cli/digest.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/settings_table.h"

#include <errno.h>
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

static char *try_plugin(const Words *compiler, const char *plugin) {
    Words command = {0};
    words_add_all(&command, compiler);
    words_add_format(&command, "-fplugin=%s", plugin);
    words_add_split(&command, PLUGIN_ARGUMENT "disable=1 " PLUGIN_ARGUMENT "strict=0 -w -S -xc - -o /dev/null");

    static const char source[] = "int probe;\n";
    ProcessRequest request = {.argv = words_argv(&command), .input = source, .input_size = strlen(source)};
    ProcessResult result;
    bool compiled = process_run(&request, &result);

    /* In another GCC that can load it at all, the plugin says so and lets the compilation go on. */
    const char *mismatch = strstr(result.errors, "built for GCC");
    char *name = words_joined(compiler);
    char *problem = NULL;
    if (mismatch) {
        problem = alloc_format("the plugin does not load into %s: it was %.*s", name, (int)strcspn(mismatch, ";\n"),
                               mismatch);
    } else if (!compiled) {
        char *failure = process_failure(&result);
        problem = alloc_format("the plugin does not load into %s, which %s", name, failure);
        free(failure);
    }
    free(name);
    process_result_free(&result);
    words_free(&command);
    return problem;
}

char *compiler_probe(const Words *compiler) {
    char *plugin = process_own_file(NULL, PLUGIN_FILE);
    char *problem;
    if (access(plugin, R_OK) == 0)
        problem = try_plugin(compiler, plugin);
    else
        problem = alloc_format("cannot read the plugin %s: %s", plugin, strerror(errno));
    free(plugin);
    return problem;
}

/* A cache that does not work only makes this slower, and the engine is about to report it. */
char *compiler_probe_once(const Words *compiler, const Settings *settings) {
    char *plugin = process_own_file(NULL, PLUGIN_FILE);
    uint8_t key[CACHE_KEY_SIZE];
    digest_of_probe(compiler, plugin, key);
    free(plugin);

    Cache *cache = cache_open(settings_text(settings, "cache-dir"), settings_number(settings, "cache-size"));
    char *problem = NULL;
    if (!cache_has_mark(cache, key)) {
        problem = compiler_probe(compiler);
        if (!problem)
            cache_put_mark(cache, key);
    }
    cache_close(cache);
    return problem;
}

void add_flag_settings(Words *command, const Settings *settings, const char *prefix) {
    for (size_t i = 0; i < setting_count; i++) {
        const char *name = setting_specs[i].name;
        const char *value = settings_text(settings, name);
        if (settings_is_from_flag(settings, name))
            words_add_format(command, "%s%s=%s", prefix, name, value ? value : "");
    }
}

void compiler_add_plugin(Words *command, const Settings *settings) {
    char *plugin = process_own_file(NULL, PLUGIN_FILE);
    words_add_format(command, "-fplugin=%s", plugin);
    free(plugin);
    add_flag_settings(command, settings, PLUGIN_ARGUMENT);
}

void compiler_add_digest(Words *command, const Settings *settings) {
    char *digest = digest_of_setup(settings);
    words_add_format(command, PLUGIN_ARGUMENT "digest=%s", digest);
    free(digest);
}

const char *solver_name(const Settings *settings) {
    const char *solver = settings_text(settings, "solver");
    return solver ? solver : "cvc5";
}
