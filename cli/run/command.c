/* holdfast run: runs any build command with Holdfast on, and records what it compiles. */
#include "cli/run/run.h"
#include "common/fs.h"
#include "common/record_amend.h"
#include "common/record_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool make_own_folder(const Run *run) {
    static const char ignore_all[] = "# " GENERATED_NOTE "\n*\n";
    const char *ignore_file = arena_format("%s/.gitignore", run->own_folder);
    bool is_made = fs_make_folders(run->own_folder);
    if (is_made && access(ignore_file, F_OK) != 0)
        is_made = fs_write_atomically(ignore_file, ignore_all, strlen(ignore_all));
    if (!is_made)
        complain("cannot write in %s: %s", run->own_folder, strerror(errno));
    return is_made;
}

static Status run_plainly(const Words *command) {
    int wait_status;
    child_hold_signals();
    child_run(command, &wait_status);
    return (Status)child_pass_on(wait_status);
}

bool run_open(Run *run, const Settings *settings, const Words *command) {
    *run = (Run){
        .settings = settings,
        .records = records_default_folder(settings, settings_root(settings)),
        .own_folder = record_path_from(settings_root(settings), PROJECT_FOLDER),
        .build_folders = products_folders(settings, command),
    };
    return make_own_folder(run) && environment_prepare(run);
}

int run_and_record(Run *run, const Words *command) {
    child_hold_signals();
    json_object *snapshot = outcome_snapshot(run);
    Products requested = rebuild_request(run);

    int wait_status;
    Words adapted = environment_adapt_command(command);
    bool has_started = child_run(&adapted, &wait_status);
    words_free(&adapted);

    int written = outcome_settle_records(run, snapshot);
    json_object_put(snapshot);
    Products products = rebuild_finish(run, requested, written > 0);
    if (has_started)
        outcome_print(run, written, products);
    return wait_status;
}

static Status run(const Arguments *arguments) {
    const Words *given = &arguments->compiler_flags;
    if (arguments->operands.count > 0 || given->count == 0)
        return complain("run takes a command after --, as in: holdfast run -- make");
    if (!arguments_load_settings(arguments, NULL))
        return STATUS_ERROR;
    const Settings *settings = arguments->settings;
    if (settings_flag(settings, "disable")) {
        complain("disable is set, so the command runs without Holdfast");
        return run_plainly(given);
    }

    Run run;
    return run_open(&run, settings, given) ? (Status)child_pass_on(run_and_record(&run, given)) : STATUS_ERROR;
}

const Command run_command = {
    .name = "run",
    .operands = "-- COMMAND [ARGUMENT]...",
    .summary = "Run a build with Holdfast on, and record it",
    .details = "The command may be make, ninja, mvn, gradle or any other that runs GCC or javac. What was built\n"
               "without Holdfast is compiled again. The records go to .holdfast/records at the project's root, where\n"
               "other commands find them. The exit status is the command's.",
    .takes_command = true,
    .run = run,
};
