/* What libholdfast does with a failed check: it calls the program's handler or prints the message, adds a backtrace if
 * HOLDFAST_BACKTRACE is 1, and appends to the file that HOLDFAST_LOG names. */
#include "runtime/hook.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <execinfo.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEEPEST_BACKTRACE = 64 };

static const int hook_actions[] = {
    [HOLDFAST_ABORT] = HOLDFAST_HOOK_ABORT, [HOLDFAST_LOG] = HOLDFAST_HOOK_LOG, [HOLDFAST_TRAP] = HOLDFAST_HOOK_TRAP};

static _Atomic(HoldfastHandler) current_handler;

HoldfastHandler holdfast_set_handler(HoldfastHandler handler) {
    return atomic_exchange(&current_handler, handler);
}

void holdfast_write(int file, const char *text, size_t length) {
    while (length > 0) {
        ssize_t written = write(file, text, length);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return;
        text += written;
        length -= (size_t)written;
    }
}

static bool wants_backtrace(void) {
    const char *value = secure_getenv("HOLDFAST_BACKTRACE");
    return value && strcmp(value, "1") == 0;
}

/* The first backtrace loads the unwinder, which is not safe at the moment of a failure. */
__attribute__((constructor)) static void load_unwinder(void) {
    void *frame = NULL;
    if (wants_backtrace())
        backtrace(&frame, 1);
}

static void print_backtrace(void) {
    void *frames[DEEPEST_BACKTRACE];
    backtrace_symbols_fd(frames, backtrace(frames, DEEPEST_BACKTRACE), STDERR_FILENO);
}

static HoldfastAction action_from_hook(int action) {
    if (action == HOLDFAST_HOOK_LOG)
        return HOLDFAST_LOG;
    return action == HOLDFAST_HOOK_TRAP ? HOLDFAST_TRAP : HOLDFAST_ABORT;
}

static void copy_without_newline(char *copy, const char *line) {
    size_t length = 0;
    for (; length < HOLDFAST_LONGEST_MESSAGE - 1 && line[length] && line[length] != '\n'; length++)
        copy[length] = line[length];
    copy[length] = '\0';
}

/* A check that fails inside the handler is printed, or the handler would call itself for ever. */
static HoldfastAction call_handler_or_print(const HoldfastFailure *failure, const char *line) {
    static _Thread_local bool is_in_handler __attribute__((tls_model("initial-exec")));
    HoldfastHandler handler = atomic_load(&current_handler);
    if (!handler || is_in_handler) {
        holdfast_write(STDERR_FILENO, line, strlen(line));
        return failure->action;
    }
    is_in_handler = true;
    HoldfastAction action = handler(failure);
    is_in_handler = false;
    return action == HOLDFAST_LOG || action == HOLDFAST_TRAP ? action : HOLDFAST_ABORT;
}

int holdfast_report_failure(const char *line, int action) {
    char message[HOLDFAST_LONGEST_MESSAGE];
    char parts[HOLDFAST_LONGEST_MESSAGE];
    copy_without_newline(message, line);
    copy_without_newline(parts, line);
    HoldfastFailure failure = {.message = message, .action = action_from_hook(action)};
    holdfast_split_message(parts, &failure);

    /* The log comes first, as the handler need not return. */
    const char *log_path = secure_getenv("HOLDFAST_LOG");
    if (log_path && *log_path)
        holdfast_append_to_log(log_path, &failure);
    HoldfastAction chosen = call_handler_or_print(&failure, line);
    if (wants_backtrace())
        print_backtrace();
    return hook_actions[chosen];
}
