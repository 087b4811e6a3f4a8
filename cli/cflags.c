/* holdfast cflags: prints the compiler flags that turn Holdfast on, or none when they would break the build. */
#include "cli/command.h"
#include "cli/compiler.h"
#include "common/alloc.h"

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

static char *find_obstacle(const Words *flags, const Settings *settings) {
    if (needs_quoting(flags->items[0]))
        return alloc_format("a shell would misread '%s'; use CC=holdfast-cc, or install under a plainer path",
                            flags->items[0]);
    Words compiler = compiler_at_hand();
    char *problem = compiler_probe_once(&compiler, settings);
    words_free(&compiler);
    return problem;
}

static Status print_flags(const Words *flags, const Settings *settings) {
    for (size_t i = 1; i < flags->count; i++)
        if (needs_quoting(flags->items[i]))
            return complain("a shell would misread '%s'; give that setting by variable or in holdfast.conf",
                            flags->items[i]);

    char *obstacle = find_obstacle(flags, settings);
    if (obstacle) {
        complain("%s; adding no flag", obstacle);
        free(obstacle);
        return settings_flag(settings, "strict") ? STATUS_ERROR : STATUS_OK;
    }
    char *line = words_joined(flags);
    print_line("%s", line);
    free(line);
    return STATUS_OK;
}

static Status run(const Arguments *arguments) {
    const Settings *settings = arguments->settings;
    /* A slip in holdfast.conf must not stop a build script that runs under `set -e`. */
    if (!arguments_load_settings(arguments, NULL) && settings_flag(settings, "strict"))
        return STATUS_ERROR;
    if (settings_flag(settings, "disable"))
        return STATUS_OK;

    Words flags = {0};
    compiler_add_plugin(&flags, settings);
    compiler_add_digest(&flags, settings);
    Status status = print_flags(&flags, settings);
    words_free(&flags);
    return status;
}

const Command cflags_command = {
    .name = "cflags",
    .summary = "Print the compiler flags that turn Holdfast on",
    .details = "Settings given here become plugin arguments. The plugin is first tried with HOLDFAST_CC, CC or gcc;\n"
               "if it does not load, one line says why and no flag is printed.",
    .run = run,
};
