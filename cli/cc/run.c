/* Runs the compiler, so that its output, signals and status are those of holdfast-cc. */
#include "cli/cc/cc.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SIGNALLED = 128 };

static int cannot_run(const Words *command, int cause) {
    return complain("cannot run %s: %s; install GCC or set HOLDFAST_CC", command->items[0], strerror(cause));
}

int become(const Words *command) {
    execvp(command->items[0], command->items);
    return cannot_run(command, errno);
}

int run_and_capture(const Words *command, ProcessResult *result) {
    process_run(&(ProcessRequest){.argv = words_argv(command)}, result);
    if (result->start_error)
        return cannot_run(command, result->start_error);
    return result->signal ? SIGNALLED + result->signal : result->exit_code;
}

int run_and_wait(const Words *command, ProcessResult *result) {
    int status = run_and_capture(command, result);
    fwrite(result->errors, 1, result->errors_size, stderr);
    return status;
}
