/* holdfast learn: builds and runs the tests with probes in the code, and has the engine learn from their traces. */
#include "cli/engine_call.h"
#include "cli/run/run.h"
#include "common/file_tree.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define TRACES_PREFIX "traces-"

static void remove_trace_folder(const char *folder) {
    FilePaths files = file_tree_list(folder, SKIP_GIT_FOLDERS);
    EACH(file, files)
        unlink(*file);
    rmdir(folder);
}

/* The lock lasts as long as this process. */
static bool lock_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0;
}

static void remove_folders_of_killed_runs(const char *parent) {
    DIR *listing = opendir(parent);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *folder = arena_format("%s/%s", parent, entry->d_name);
        if (word_starts_with(entry->d_name, TRACES_PREFIX) && lock_folder(folder))
            remove_trace_folder(folder);
    }
    if (listing)
        closedir(listing);
}

/* Each run has a folder of its own. Its name is in every object, so no build tool takes an older one for up to date. */
static const char *make_trace_folder(const Settings *settings) {
    const char *parent = record_path_from(settings_root(settings), PROJECT_FOLDER);
    remove_folders_of_killed_runs(parent);
    char *folder = arena_format("%s/" TRACES_PREFIX "XXXXXX", parent);
    if (!fs_make_folders(parent) || !mkdtemp(folder)) {
        complain("cannot write in %s: %s", parent, strerror(errno));
        return NULL;
    }
    lock_folder(folder);
    return folder;
}

static int count_of(json_object *answer, const char *name) {
    return json_int(json_field(answer, name), 0);
}

static void print_answer(json_object *answer) {
    json_object *notices = json_field(answer, "notices");
    for (int i = 0; i < json_count(notices); i++)
        complain("%s", json_text(json_item(notices, i), ""));
    int facts = count_of(answer, "facts");
    int functions = count_of(answer, "functions");
    print_line("the tests reached %d of %d traced functions", count_of(answer, "reached"), count_of(answer, "traced"));
    print_line("new facts: %d proved, %d implied by others, %d observed; old facts: %d weakened, %d dropped",
               count_of(answer, "proved"), count_of(answer, "implied"), count_of(answer, "added"),
               count_of(answer, "weakened"), count_of(answer, "dropped"));
    if (count_of(answer, "sampled") > 0)
        print_line("%d of the new facts rest on a sample of a busy place's visits; the next learn tests every visit",
                   count_of(answer, "sampled"));
    if (facts > 0)
        print_line("%s holds %d observed fact%s about %d function%s", json_text(json_field(answer, "path"), ""), facts,
                   facts == 1 ? "" : "s", functions, functions == 1 ? "" : "s");
}

static Status learn_from_traces(const Run *run) {
    Words command = engine_call_begin("learn", run->settings);
    words_add(&command, run->records);
    json_object *answer = engine_call(&command);
    words_free(&command);
    if (!answer)
        return STATUS_ERROR;
    print_answer(answer);
    json_object_put(answer);
    return STATUS_OK;
}

static Status learn(const Arguments *arguments) {
    const Words *command = &arguments->compiler_flags;
    Settings *settings = arguments->settings;
    if (arguments->operands.count > 0 || command->count == 0)
        return complain("learn takes a command after --, as in: holdfast learn -- make check");
    if (!arguments_load_settings(arguments, NULL))
        return STATUS_ERROR;
    if (settings_flag(settings, "disable"))
        return complain("disable is set, so nothing can be traced");
    const char *folder = make_trace_folder(settings);
    if (!folder)
        return STATUS_ERROR;

    Run run;
    int wait_status = 0;
    Status status = STATUS_ERROR;
    if (settings_set(settings, "trace", folder) && run_open(&run, settings, command)) {
        wait_status = run_and_record(&run, command);
        child_release_signals();
        if (wait_status == 0)
            status = learn_from_traces(&run);
        else
            complain("the command failed, so nothing was learnt and the facts file is as it was");
    }
    remove_trace_folder(folder);
    return wait_status == 0 ? status : (Status)child_pass_on(wait_status);
}

const Command learn_command = {
    .name = "learn",
    .operands = "-- TEST_COMMAND [ARGUMENT]...",
    .summary = "Learn facts from the project's tests",
    .details = "The command must build and run the tests, as make check or mvn test does. What held at entries,\n"
               "returns and loop heads, and is not proved, goes into holdfast.facts as observed. Later builds check\n"
               "it, and log a failure. A command that fails teaches nothing, and gives its own exit status.",
    .takes_command = true,
    .run = learn,
};
