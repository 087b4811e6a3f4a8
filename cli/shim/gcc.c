/* GCC's driver has started the shim in place of its compiler proper, and has put its own name in COLLECT_GCC. The shim
 * asks that driver for the real program, and adds the plugin that fits it. */
#include "cli/cc/cc.h"
#include "cli/plugin.h"
#include "cli/run/probe.h"
#include "cli/shim/shim.h"
#include "common/arena.h"
#include "common/fs.h"
#include "common/lineage.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

/* Or the driver would name the shim again. */
static void leave_search_path(void) {
    const char *search_path = getenv("COMPILER_PATH");
    const char *remaining = "";
    for (char *rest = arena_format("%s", search_path ? search_path : ""); rest;) {
        const char *folder = strsep(&rest, ":");
        if (*folder && !strstr(folder, SHIM_FOLDER))
            remaining = arena_format("%s%s%s", remaining, *remaining ? ":" : "", folder);
    }
    if (*remaining)
        setenv("COMPILER_PATH", remaining, 1);
    else
        unsetenv("COMPILER_PATH");
}

static bool add_real_program(const char *driver, const char *program, Words *command) {
    const char *question[] = {driver, arena_format("-print-prog-name=%s", program), NULL};
    ProcessResult result;
    bool has_answered = process_run(&(ProcessRequest){.argv = question}, &result);
    result.output[strcspn(result.output, "\n")] = '\0';
    has_answered &= *result.output && !strstr(result.output, SHIM_FOLDER);
    if (has_answered)
        words_add(command, result.output);
    else
        complain("%s does not say where its %s is", driver, program);
    process_result_free(&result);
    return has_answered;
}

/* A probe gets no plugin, since a warning of Holdfast's could change what the configure step concludes. Makefiles probe
 * too, with a source on standard input or an object that goes nowhere. */
static bool is_probe(const Invocation *invocation) {
    const char *driver_options = getenv("COLLECT_GCC_OPTIONS");
    if (driver_options && strstr(driver_options, "'-o' '/dev/null'"))
        return true;
    for (char **argument = invocation->arguments; *argument; argument++) {
        if (strcmp(*argument, "-") == 0 && (argument == invocation->arguments || strcmp(argument[-1], "-o") != 0))
            return true;
    }
    const char *source = invocation->source ? invocation->source : "";
    return probe_has_path(record_path_from(".", source)) ||
           probe_has_path(arena_format("%s/", record_path_from(".", "."))) || lineage_is_under_configure();
}

bool gcc_command(const char *program, char **arguments, Words *command) {
    const char *driver = getenv("COLLECT_GCC");
    leave_search_path();
    if (!add_real_program(driver ? driver : "gcc", program, command))
        return false;

    Invocation invocation = invocation_classify(arguments);
    bool may_go_on = true;
    if (getenv(SHIMS_ARE_ON) && !invocation.writes_no_code && !invocation.has_plugin && !is_probe(&invocation)) {
        Words compiler = {0};
        words_add(&compiler, driver ? driver : "gcc");
        Settings *settings = invocation_settings(&invocation);
        may_go_on = plugin_add(command, &compiler, settings) != PLUGIN_REQUIRED;
        settings_free(settings);
        words_free(&compiler);
    }
    for (; *arguments; arguments++)
        words_add(command, *arguments);
    return may_go_on;
}
