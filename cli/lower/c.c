/* Lowers C files for `holdfast prove` and `holdfast annotate`: GCC compiles each one to nowhere, and the plugin writes
 * its IR. */
#include "cli/compiler.h"
#include "cli/lower/compile_commands.h"
#include "cli/lower/lower.h"
#include "cli/message.h"
#include "cli/plugin.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Words compiler;
    char *plugin;
} Toolchain;

/* CC may be meant for the user's builds and name Clang. Asking it would cost a process, so its name decides. */
static bool looks_like_gcc(const Words *command) {
    for (size_t i = 0; i < command->count; i++)
        if (command->items[i][0] != '-' && strstr(fs_base_name(command->items[i]), "gcc"))
            return true;
    return false;
}

/* The build's own GCC may have another target, where the same source means something else. Only its name is taken from
 * compile_commands.json, since a checkout must not choose what Holdfast runs. */
static bool choose_gcc_of_build(Toolchain *tools, const char *gcc, const Settings *settings) {
    char *problem;
    words_add(&tools->compiler, gcc);
    tools->plugin = plugin_find(&tools->compiler, settings, &problem);
    if (!tools->plugin) {
        complain("%s; using another compiler than the build's", problem);
        words_free(&tools->compiler);
    }
    free(problem);
    return tools->plugin != NULL;
}

static bool choose_tools(Toolchain *tools, const char *gcc_of_build, const Settings *settings) {
    *tools = (Toolchain){.compiler = compiler_from_variable("HOLDFAST_CC")};
    if (tools->compiler.count == 0 && gcc_of_build && choose_gcc_of_build(tools, gcc_of_build, settings))
        return true;
    if (tools->compiler.count == 0) {
        tools->compiler = compiler_from_variable("CC");
        if (!looks_like_gcc(&tools->compiler)) {
            words_free(&tools->compiler);
            tools->compiler = compiler_on_path();
        }
    }
    char *problem;
    tools->plugin = plugin_guess(&tools->compiler, settings, &problem);
    if (!tools->plugin)
        complain("%s", problem);
    free(problem);
    return tools->plugin != NULL;
}

void c_add_user_flags(Words *command, const Words *flags) {
    static const char dropped[] = "-@(c|E|fsyntax-only|o*|M*|Wp,-M*|save-temps*|-coverage|ftest-coverage|fstack-usage|"
                                  "fplugin=*/holdfast.so)";
    static const char *const dropped_with_value[] = {"-o", "-MF", "-MT", "-MQ", NULL};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (word_is_among(flag, dropped_with_value))
            i++;
        else if (fnmatch(dropped, flag, FNM_EXTMATCH) != 0)
            words_add(command, flag);
    }
}

static void add_flags_and_source(Words *command, const Words *flags, const char *source) {
    c_add_user_flags(command, flags);
    words_add(command, "-UNDEBUG");
    /* GCC would take a name that starts with '@' for a file of options. */
    words_add_format(command, "%s%s", source[0] == '@' ? "./" : "", source);
}

static Words lowering_command(const Toolchain *tools, const char *source, const Words *flags, const Settings *settings,
                              const char *unit) {
    Words command = {0};
    words_add_all(&command, &tools->compiler);
    words_add_split(&command, "-S -o /dev/null -O0 -fkeep-static-functions");
    compiler_add_plugin(&command, tools->plugin, settings);
    words_add(&command, PLUGIN_ARGUMENT "disable=0");
    words_add_format(&command, PLUGIN_ARGUMENT "dump-ir=%s", unit);
    add_flags_and_source(&command, flags, source);
    return command;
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

static bool lower_file(const Toolchain *tools, const char *source, const Words *flags, const Settings *settings,
                       Words *units) {
    const char *unit = scratch_file(".json");
    if (!unit)
        return false;
    Words command = lowering_command(tools, source, flags, settings, unit);
    ProcessResult result;
    bool compiled = process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result);
    bool lowered = compiled && access(unit, R_OK) == 0;
    if (lowered) {
        fputs(result.errors, stderr);
        words_add(units, unit);
    } else if (!blame_plugin(&tools->compiler)) {
        fputs(result.errors, stderr);
        if (compiled)
            complain("the plugin wrote no IR for %s", source);
        else
            complain("%s does not compile; flags such as -I and -D go after --", source);
    }
    process_result_free(&result);
    words_free(&command);
    return lowered;
}

/* Chooses the tools and flags that belong to `original`, for `source`, which may be the same file. */
static bool prepare(const char *source, const char *original, const Words *user_flags, const Settings *settings,
                    CompileCommands *database, Toolchain *tools, Words *flags) {
    BuildCommand build;
    if (!compile_commands_find(database, original, settings, user_flags->count == 0, &build))
        return false;
    if (source != original) {
        char *folder = fs_parent(original);
        words_add_format(flags, "-iquote%s", folder);
        free(folder);
    }
    words_add_all(flags, &build.flags);
    words_add_all(flags, user_flags);
    bool is_ready = choose_tools(tools, build.gcc, settings);
    build_command_free(&build);
    return is_ready;
}

static bool lower_as(const char *source, const char *original, const Words *user_flags, const Settings *settings,
                     CompileCommands *database, Words *units) {
    Toolchain tools = {0};
    Words flags = {0};
    bool lowered = prepare(source, original, user_flags, settings, database, &tools, &flags) &&
                   lower_file(&tools, source, &flags, settings, units);
    free(tools.plugin);
    words_free(&tools.compiler);
    words_free(&flags);
    return lowered;
}

bool lower_c(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units) {
    CompileCommands database = {0};
    bool lowered = true;
    for (size_t i = 0; i < sources->count && lowered; i++)
        lowered = lower_as(sources->items[i], sources->items[i], compiler_flags, settings, &database, units);
    compile_commands_free(&database);
    return lowered;
}

bool lower_c_copy(const char *copy, const char *original, const Words *compiler_flags, const Settings *settings,
                  Words *units) {
    CompileCommands database = {0};
    bool lowered = lower_as(copy, original, compiler_flags, settings, &database, units);
    compile_commands_free(&database);
    return lowered;
}

static bool run_preprocessor(const Toolchain *tools, const char *source, const Words *flags, const Settings *settings,
                             ProcessResult *result) {
    Words command = {0};
    words_add_all(&command, &tools->compiler);
    words_add_split(&command, "-E -dD");
    compiler_add_plugin(&command, tools->plugin, settings);
    add_flags_and_source(&command, flags, source);
    bool succeeded = process_run(&(ProcessRequest){.argv = words_argv(&command)}, result);
    words_free(&command);
    return succeeded;
}

static char *preprocess_file(const Toolchain *tools, const char *source, Words *flags, const Settings *settings) {
    ProcessResult plain;
    ProcessResult parallel = {0};
    char *text = NULL;
    if (run_preprocessor(tools, source, flags, settings, &plain)) {
        /* This run may fail, as at an #error. What it printed by then still counts. */
        words_add_split(flags, "-fopenmp -fopenacc");
        run_preprocessor(tools, source, flags, settings, &parallel);
        text = alloc_format("%s%s", plain.output, parallel.output);
    } else {
        char *failure = process_failure(&plain);
        complain("the preprocessor %s", failure);
        free(failure);
    }
    process_result_free(&parallel);
    process_result_free(&plain);
    return text;
}

char *c_preprocess(const char *source, const Words *compiler_flags, const Settings *settings) {
    CompileCommands database = {0};
    Toolchain tools = {0};
    Words flags = {0};
    bool is_ready = prepare(source, source, compiler_flags, settings, &database, &tools, &flags);
    char *text = is_ready ? preprocess_file(&tools, source, &flags, settings) : NULL;
    free(tools.plugin);
    words_free(&tools.compiler);
    words_free(&flags);
    compile_commands_free(&database);
    return text;
}
