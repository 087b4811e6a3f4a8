/* holdfast-javac stands in for javac. It runs the real one with Holdfast's plugin, and holds back the output until it
 * knows how that went: if the run failed for any reason but errors in the source, plain javac runs and speaks instead.
 *
 * Holdfast's own callers add two flags, which are shaped so that Maven passes them on and javac ignores them:
 *     -J-Dholdfast.javac=PROGRAM   the javac that the build would have run
 *     -J-Dholdfast.test=1          the sources are tests
 *
 * Two more uses are private to Holdfast:
 *     holdfast-javac --holdfast-serve PURPOSE                    see serve.c
 *     holdfast-javac --holdfast-lower PURPOSE FILE ARGUMENT...   writes each class's IR as a line of FILE */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/record_amend.h"
#include "javac-wrapper/jdk.h"
#include "javac-wrapper/messages.h"
#include "javac-wrapper/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* javac's own exit statuses. */
enum { JAVAC_ERRORS = 1, JAVAC_SYSTEM_ERROR = 3, SIGNAL_STATUS_BASE = 128 };

static int become(const char *const *command) {
    execv(command[0], (char *const *)command);
    char *cause = alloc_format("cannot run %s: %s", command[0], strerror(errno));
    messages_notice(cause, true);
    free(cause);
    return JAVAC_SYSTEM_ERROR;
}

/* The value of the first argument that starts with `flag`, or NULL. */
static const char *own_flag(char *const *arguments, const char *flag) {
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, flag, strlen(flag)) == 0)
            return *arguments + strlen(flag);
    }
    return NULL;
}

static void show_output(const ProcessResult *result) {
    fwrite(result->output, 1, result->output_size, stdout);
    fflush(stdout);
    fwrite(result->errors, 1, result->errors_size, stderr);
}

static int status_of(const ProcessResult *result) {
    if (result->signal)
        return SIGNAL_STATUS_BASE + result->signal;
    return result->start_error ? JAVAC_SYSTEM_ERROR : result->exit_code;
}

/* When plain javac fails too, the fault is in the source or the options, and Holdfast has nothing to add. */
static int fall_back(const char *javac, char *const *arguments, const char *cause, bool is_strict) {
    ProcessResult result;
    bool compiled = process_run(&(ProcessRequest){.argv = jdk_plain_command(javac, arguments)}, &result);
    int status = status_of(&result);
    if (result.start_error)
        status = become(jdk_plain_command(javac, arguments));
    if (compiled) {
        char *notice = alloc_format("%s%s", cause, is_strict ? "" : "; compiled without checks");
        messages_notice(notice, is_strict);
        free(notice);
        status = is_strict ? JAVAC_ERRORS : status;
    }
    show_output(&result);
    process_result_free(&result);
    return status;
}

/* A JVM that cannot start says why on standard output. */
static char *cause_of(const ProcessResult *result) {
    ProcessResult quoted = *result;
    if (result->errors_size == 0)
        quoted.errors = result->output;
    char *failure = process_failure(&quoted);
    char *cause = alloc_format("with the plugin, javac %s", failure);
    free(failure);
    return cause;
}

static bool was_interrupted(const ProcessResult *result) {
    int status = status_of(result);
    return status == SIGNAL_STATUS_BASE + SIGINT || status == SIGNAL_STATUS_BASE + SIGTERM;
}

/* A temporary file in which the plugin tells this program something. */
typedef struct {
    char *path;
    int descriptor; /* negative when it could not be made */
} Mailbox;

static Mailbox mailbox_open(void) {
    const char *folder = getenv("TMPDIR");
    char *path = fs_join(folder && *folder ? folder : "/tmp", "holdfast-XXXXXX");
    return (Mailbox){path, mkostemp(path, O_CLOEXEC)};
}

/* Removes the file, and returns its malloc'd text, or NULL. */
static char *mailbox_close(Mailbox mailbox) {
    char *text = NULL;
    if (mailbox.descriptor >= 0) {
        text = fs_read_descriptor(mailbox.descriptor, NULL);
        close(mailbox.descriptor);
        unlink(mailbox.path);
    }
    free(mailbox.path);
    return text;
}

/* `paths` has a record on each line. Plain javac is about to replace the classes that they describe. */
static void take_checks_from_records(char *paths) {
    for (const char *path; (path = strsep(&paths, "\n"));) {
        if (*path && !record_leave_out_all(path, "javac failed with the plugin, and compiled without it"))
            unlink(path);
    }
}

static int compile(const char *javac, char *const *arguments, bool is_strict) {
    Mailbox for_report = mailbox_open();
    Mailbox for_records = mailbox_open();
    if (for_report.descriptor < 0 || for_records.descriptor < 0) {
        free(mailbox_close(for_report));
        free(mailbox_close(for_records));
        return fall_back(javac, arguments, "cannot make a temporary file", is_strict);
    }
    const char *test = own_flag(arguments, "-J-Dholdfast.test=");
    const char *options[] = {"report", for_report.path,  "records", for_records.path, "strict", is_strict ? "1" : "0",
                             "test",   test ? test : "", NULL};
    ProcessResult result;
    process_run(&(ProcessRequest){.argv = jdk_command_with_plugin(javac, options, arguments)}, &result);
    char *report = mailbox_close(for_report);
    char *records = mailbox_close(for_records);

    int status = status_of(&result);
    bool is_source_at_fault = status == JAVAC_ERRORS && report && messages_blame_source(report);
    if (status == 0 || is_source_at_fault || was_interrupted(&result)) {
        if (status == 0 && report)
            messages_relay(report);
        show_output(&result);
    } else {
        take_checks_from_records(records);
        char *cause = cause_of(&result);
        status = fall_back(javac, arguments, cause, is_strict);
        free(cause);
    }
    free(records);
    free(report);
    process_result_free(&result);
    return status;
}

static int lower(const char *javac, char *const *words) {
    if (!words[0] || !words[1]) {
        messages_notice("--holdfast-lower needs a purpose and a file", true);
        return JAVAC_SYSTEM_ERROR;
    }
    const char *options[] = {"purpose", words[0], "dump", words[1], NULL};
    return become(jdk_command_with_plugin(javac, options, words + 2));
}

/* Maven asks for the version before it compiles, and one warning is enough. */
static bool only_asks_version(char *const *arguments) {
    while (arguments[0] && strncmp(arguments[0], "-J", strlen("-J")) == 0)
        arguments++;
    return arguments[0] && !arguments[1] &&
           (strcmp(arguments[0], "-version") == 0 || strcmp(arguments[0], "--version") == 0);
}

/* Returns a descriptor that javac inherits, or -1. */
static int copy_to_memory(const char *path) {
    int source = open(path, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return -1;
    int copy = memfd_create("arguments", 0);
    char chunk[BUFSIZ];
    for (ssize_t size = 1; copy >= 0 && size > 0;) {
        size = read(source, chunk, sizeof chunk);
        if (size < 0 || write(copy, chunk, (size_t)size) != size) {
            close(copy);
            copy = -1;
        }
    }
    close(source);
    return copy;
}

/* javac does not get our standard input, and may run twice, while a pipe can be read only once. */
static bool would_be_lost(const char *path) {
    struct stat file;
    struct stat input;
    if (stat(path, &file) != 0)
        return false;
    bool is_input = fstat(STDIN_FILENO, &input) == 0 && input.st_dev == file.st_dev && input.st_ino == file.st_ino;
    return is_input || S_ISFIFO(file.st_mode);
}

/* Replaces such words as @/dev/stdin and the shell's @<(find ...). */
static void keep_argument_files(char **arguments) {
    for (char **word = arguments; *word; word++) {
        int copy = (*word)[0] == '@' && would_be_lost(*word + 1) ? copy_to_memory(*word + 1) : -1;
        if (copy >= 0)
            *word = alloc_format("@/dev/fd/%d", copy);
    }
}

static int run(const char *javac, char **arguments, const Settings *settings) {
    bool only_lowers = arguments[0] && strcmp(arguments[0], "--holdfast-lower") == 0;
    if (!only_lowers && (settings_flag(settings, "disable") || only_asks_version(arguments)))
        return become(jdk_plain_command(javac, arguments));

    keep_argument_files(arguments);
    bool is_strict = settings_flag(settings, "strict");
    char *obstacle = jdk_obstacle(javac);
    if (!obstacle)
        return only_lowers ? lower(javac, arguments + 1) : compile(javac, arguments, is_strict);

    int status = JAVAC_SYSTEM_ERROR;
    if (only_lowers)
        messages_notice(obstacle, true);
    else
        status = fall_back(javac, arguments, obstacle, is_strict);
    free(obstacle);
    return status;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--holdfast-serve") == 0)
        return serve(strcmp(argv[2], "annotate") == 0);

    /* A bad setting is reported later, with the first file that it governs. */
    Settings *settings = settings_new();
    settings_load(settings, NULL);
    const char *wanted = own_flag(argv + 1, "-J-Dholdfast.javac=");
    if (wanted && !settings_text(settings, "javac"))
        settings_set(settings, "javac", wanted);
    char *javac = jdk_find_javac(settings);
    int status = JAVAC_SYSTEM_ERROR;
    if (javac)
        status = run(javac, argv + 1, settings);
    else if (settings_text(settings, "javac"))
        messages_notice("the javac setting names no program; holdfast config shows it", true);
    else
        messages_notice("javac was not found; install a JDK, or set JAVA_HOME", true);
    free(javac);
    settings_free(settings);
    return status;
}
