/* holdfast gradle-init: prints the path of the Gradle init script. That script runs this command too, with --state, to
 * learn what its tasks' outputs depend on. */
#include "cli/command.h"
#include "cli/compiler.h"
#include "common/llm_failure.h"
#include "common/process.h"
#include "common/stamp.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GRADLE_INIT_FILE "lib/holdfast/holdfast.init.gradle"

/* A bad setting is left for the compilation to report. */
static Status print_state(Settings *settings, const char *project) {
    settings_load(settings, project);
    char *digest = stamp_of_setup(settings, NULL, NULL);
    const char *record = settings_text(settings, "record");
    print_line("digest=%s", digest);
    print_line("disable=%d", settings_flag(settings, "disable"));
    print_line("strict=%d", settings_flag(settings, "strict"));
    print_line("record=%s", record ? record : "");
    print_line("model=%d", settings_text(settings, "llm-model") != NULL);
    char *failure = settings_text(settings, "llm-model") ? llm_failure_stamp(settings) : NULL;
    if (failure)
        print_line("model-failure=%s", failure);
    free(failure);
    free(digest);
    return STATUS_OK;
}

static Status run(const Arguments *arguments) {
    const char *project = arguments_option(arguments, "state");
    if (project)
        return print_state(arguments->settings, project);

    Words flags = {0};
    add_flag_settings(&flags, arguments->settings, "--");
    char *script = process_own_file(NULL, GRADLE_INIT_FILE);
    Status status = STATUS_OK;
    if (flags.count > 0)
        status = complain("%s cannot reach Gradle; use a HOLDFAST_ variable or holdfast.conf", flags.items[0]);
    else if (access(script, R_OK) != 0)
        status = complain("%s is missing; build Holdfast again with a JDK installed", script);
    else
        puts(script);
    free(script);
    words_free(&flags);
    return status;
}

const Command gradle_init_command = {
    .name = "gradle-init",
    .summary = "Print the path of the init script that adds checks to a Gradle build",
    .details = "Use it as: gradle -I \"$(holdfast gradle-init)\" build",
    .options = {{"state", "FOLDER", "For the script itself: print what that project's classes depend on"}},
    .run = run,
};
