/* Lowers C files for `prove`, `check` and `annotate`: GCC compiles each one to nowhere, and the plugin writes
 * its IR. */
#include "cli/lower/c.h"

#include "cli/compiler.h"
#include "cli/lower/lower.h"
#include "cli/message.h"
#include "cli/plugin.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* CC may be meant for the user's builds and name Clang. Asking it would cost a process, so its name decides. */
static bool looks_like_gcc(const Words *command) {
    for (size_t i = 0; i < command->count; i++)
        if (command->items[i][0] != '-' && strstr(fs_base_name(command->items[i]), "gcc"))
            return true;
    return false;
}

/* Only the compiler's name is taken from compile_commands.json, since a checkout must not choose what Holdfast runs. */
static bool choose_gcc_of_build(Recipe *recipe) {
    const char *name = recipe->build.compiler;
    if (!name || recipe->build.target || strstr(name, "clang") || strcmp(name, "holdfast-cc") == 0)
        return false;
    char *problem;
    words_add(&recipe->compiler, name);
    recipe->plugin = plugin_find(&recipe->compiler, recipe->settings, &problem);
    if (!recipe->plugin)
        words_free(&recipe->compiler);
    free(problem);
    return recipe->plugin != NULL;
}

static bool choose_compiler(Recipe *recipe) {
    recipe->compiler = compiler_from_variable("HOLDFAST_CC");
    if (recipe->compiler.count == 0 && choose_gcc_of_build(recipe))
        return true;
    if (recipe->compiler.count == 0) {
        recipe->compiler = compiler_from_variable("CC");
        if (!looks_like_gcc(&recipe->compiler)) {
            words_free(&recipe->compiler);
            recipe->compiler = compiler_on_path();
        }
    }
    char *problem;
    recipe->plugin = plugin_guess(&recipe->compiler, recipe->settings, &problem);
    if (!recipe->plugin)
        complain("%s", problem);
    free(problem);
    return recipe->plugin && (!recipe->build.compiler || stand_in_agrees(recipe));
}

/* In `-Wp,-MD,x.d,-DA`, only the first two go. */
static void add_preprocessor_flags(Words *command, const char *list) {
    char *copy = alloc_copy(list);
    for (char *rest = copy; rest;) {
        const char *part = strsep(&rest, ",");
        if (fnmatch("-M@(D|MD|F|T|Q)", part, FNM_EXTMATCH) == 0)
            strsep(&rest, ",");
        else if (!word_starts_with(part, "-M"))
            words_add_format(command, "-Wp,%s", part);
    }
    free(copy);
}

void c_add_user_flags(Words *command, const Words *flags) {
    static const char dropped[] = "-@(c|E|fsyntax-only|o*|M*|save-temps*|-coverage|ftest-coverage|fstack-usage|"
                                  "fplugin=*/holdfast.so)";
    static const char *const dropped_with_value[] = {"-o", "-MF", "-MT", "-MQ", NULL};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (word_is_among(flag, dropped_with_value))
            i++;
        else if (word_starts_with(flag, "-Wp,"))
            add_preprocessor_flags(command, flag + strlen("-Wp,"));
        else if (fnmatch(dropped, flag, FNM_EXTMATCH) != 0)
            words_add(command, flag);
    }
}

bool recipe_find(Recipe *recipe, const char *source, const Words *user_flags, const Settings *settings,
                 CompileCommands *database) {
    *recipe = (Recipe){.source = source, .settings = settings};
    if (!compile_commands_find(database, source, settings, user_flags->count == 0, &recipe->build))
        return false;
    words_add_all(&recipe->flags, &recipe->build.flags);
    c_add_user_flags(&recipe->flags, user_flags);
    return choose_compiler(recipe);
}

void recipe_free(Recipe *recipe) {
    build_command_free(&recipe->build);
    words_free(&recipe->compiler);
    words_free(&recipe->flags);
    free(recipe->plugin);
}

bool recipe_run(const Recipe *recipe, const Words *compiler, const char *last_flags, const char *file,
                ProcessResult *result) {
    Words command = {0};
    words_add_all(&command, compiler);
    if (strcmp(file, recipe->source) != 0) {
        char *folder = fs_parent(recipe->source);
        words_add_format(&command, "-iquote%s", folder);
        free(folder);
    }
    words_add_all(&command, &recipe->flags);
    words_add_split(&command, last_flags);
    /* GCC would take a name that starts with '@' for a file of options. */
    words_add_format(&command, "%s%s", file[0] == '@' ? "./" : "", file);
    bool succeeded = process_run(&(ProcessRequest){.argv = words_argv(&command)}, result);
    words_free(&command);
    return succeeded;
}

/* When the plugin does not load, that is the cause of whatever else went wrong. */
static bool blame_plugin(const Words *compiler) {
    char *problem;
    free(plugin_find(compiler, NULL, &problem));
    bool is_blamed = problem != NULL;
    if (is_blamed)
        complain("%s", problem);
    free(problem);
    return is_blamed;
}

bool recipe_lower_into(const Recipe *recipe, const char *file, const char *unit) {
    Words compiler = {0};
    words_add_all(&compiler, &recipe->compiler);
    words_add_split(&compiler, "-S -o /dev/null -O0 -fkeep-static-functions");
    compiler_add_plugin(&compiler, recipe->plugin, recipe->settings);
    words_add(&compiler, PLUGIN_ARGUMENT "disable=0");
    words_add_format(&compiler, PLUGIN_ARGUMENT "dump-ir=%s", unit);

    ProcessResult result;
    bool compiled = recipe_run(recipe, &compiler, WITH_ASSERTS, file, &result);
    bool lowered = compiled && access(unit, R_OK) == 0;
    if (lowered) {
        fputs(result.errors, stderr);
    } else if (!blame_plugin(&recipe->compiler)) {
        fputs(result.errors, stderr);
        if (compiled)
            complain("the plugin wrote no IR for %s", file);
        else if (recipe->build.compiler)
            complain("%s does not compile with GCC under the flags in compile_commands.json; other flags go after --",
                     file);
        else
            complain("%s does not compile; flags such as -I and -D go after --", file);
    }
    process_result_free(&result);
    words_free(&compiler);
    return lowered;
}

bool recipe_lower(const Recipe *recipe, const char *file, Words *units) {
    const char *unit = scratch_file(".json");
    if (!unit || !recipe_lower_into(recipe, file, unit))
        return false;
    words_add(units, unit);
    return true;
}

bool lower_c(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units) {
    CompileCommands database = {0};
    bool lowered = true;
    for (size_t i = 0; i < sources->count && lowered; i++) {
        Recipe recipe;
        lowered = recipe_find(&recipe, sources->items[i], compiler_flags, settings, &database) &&
                  recipe_lower(&recipe, sources->items[i], units);
        recipe_free(&recipe);
    }
    compile_commands_free(&database);
    return lowered;
}

char *recipe_preprocess(const Recipe *recipe, const char *last_flags, const char *file) {
    Words compiler = {0};
    words_add_all(&compiler, &recipe->compiler);
    /* Two runs must give the same text, whatever the clock says. */
    words_add_split(&compiler, "-E -w -D__TIME__=\"00:00:00\" -D__DATE__=\"\" -D__TIMESTAMP__=\"\"");
    compiler_add_plugin(&compiler, recipe->plugin, recipe->settings);
    ProcessResult result;
    char *text = recipe_run(recipe, &compiler, last_flags, file, &result) ? alloc_copy(result.output) : NULL;
    process_result_free(&result);
    words_free(&compiler);
    return text;
}
