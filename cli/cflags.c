/* holdfast cflags: prints the compiler flags that turn Holdfast on, or none when they would break the build. */
#include "cli/command.h"
#include "cli/compiler.h"
#include "cli/plugin.h"
#include "common/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `$(holdfast cflags)` is split at blanks and ignores quotes, while make hands the same text to a shell that obeys
 * them. No quoting suits both, so a flag that needs any cannot be printed. */
static bool needs_quoting(const char *flag) {
    char *printable = alloc_printable(flag);
    bool needs = strcmp(printable, flag) != 0 || strpbrk(flag, " \"#$&'();<>\\`{|}");
    free(printable);
    return needs;
}

static Status withhold_flags(char *obstacle, const Settings *settings) {
    complain("%s; adding no flag", obstacle);
    free(obstacle);
    return settings_flag(settings, "strict") ? STATUS_ERROR : STATUS_OK;
}

static Status print_for_shell(const Words *flags, const Settings *settings) {
    for (size_t i = 1; i < flags->count; i++)
        if (needs_quoting(flags->items[i]))
            return complain("a shell would misread '%s'; give that setting by variable or in holdfast.conf",
                            flags->items[i]);
    if (needs_quoting(flags->items[0])) {
        char *obstacle = alloc_format("a shell would misread '%s'; use CC=holdfast-cc, or install under a plainer path",
                                      flags->items[0]);
        return withhold_flags(obstacle, settings);
    }
    char *line = words_joined(flags);
    print_line("%s", line);
    free(line);
    return STATUS_OK;
}

static Status print_as_lines(const Words *flags) {
    for (size_t i = 0; i < flags->count; i++)
        if (strchr(flags->items[i], '\n'))
            return complain("'%s' does not fit on one line", flags->items[i]);
    for (size_t i = 0; i < flags->count; i++)
        puts(flags->items[i]);
    return STATUS_OK;
}

static Status run(const Arguments *arguments) {
    const Settings *settings = arguments->settings;
    /* A slip in holdfast.conf must not stop a build script that runs under `set -e`. */
    if (!arguments_load_settings(arguments, NULL) && settings_flag(settings, "strict"))
        return STATUS_ERROR;
    if (settings_flag(settings, "disable"))
        return STATUS_OK;

    Words compiler = compiler_at_hand();
    char *problem;
    char *plugin = plugin_find(&compiler, settings, &problem);
    words_free(&compiler);
    if (!plugin)
        return withhold_flags(problem, settings);

    Words flags = {0};
    compiler_add_plugin(&flags, plugin, settings);
    compiler_add_digest(&flags, settings);
    Status status = arguments_option(arguments, "lines") ? print_as_lines(&flags) : print_for_shell(&flags, settings);
    free(plugin);
    words_free(&flags);
    return status;
}

const Command cflags_command = {
    .name = "cflags",
    .summary = "Print the compiler flags that turn Holdfast on",
    .details = "Settings given here become plugin arguments. The plugin is first tried with HOLDFAST_CC, CC or gcc;\n"
               "if it does not load, one line says why and no flag is printed.",
    .options = {{"lines", NULL, "Print one flag a line, for a program that reads them without a shell"}},
    .run = run,
};
