/* Runs a child and serves its three pipes from one poll loop, so that neither side can block the other. This also runs
 * inside the compiler, so it leaves signal handling as it found it. */
#include "common/process.h"

#include "common/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, READ_SIZE = 65536, POLL_MILLISECONDS = 100, LONGEST_QUOTE = 300 };

typedef struct {
    pid_t pid;
    struct pollfd streams[STREAM_COUNT]; /* Our ends, by the child's descriptor; -1 once closed. */
    size_t input_sent;
    ProcessLineTaker *take_error_line;
    size_t errors_offered; /* How much of the errors take_error_line has seen and left. */
    int status;
} Child;

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* With a standard stream closed, a new pipe would take its number and be overwritten in the child. */
static int above_standard_streams(int descriptor) {
    if (descriptor >= STREAM_COUNT)
        return descriptor;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STREAM_COUNT);
    close(descriptor);
    return moved;
}

static int open_pipe(int stream, struct pollfd *ours, int *theirs) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    bool we_write = stream == STDIN_FILENO;
    ours->fd = above_standard_streams(ends[we_write]);
    ours->events = we_write ? POLLOUT : POLLIN;
    *theirs = above_standard_streams(ends[!we_write]);
    if (ours->fd < 0 || *theirs < 0)
        return EMFILE;
    return fcntl(ours->fd, F_SETFL, O_NONBLOCK) == 0 ? 0 : errno;
}

static int start(Child *child, const char *const *argv) {
    int theirs[STREAM_COUNT] = {-1, -1, -1};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int stream = 0; stream < STREAM_COUNT && !error; stream++) {
        error = open_pipe(stream, &child->streams[stream], &theirs[stream]);
        if (!error)
            error = posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    }
    if (!error)
        error = posix_spawnp(&child->pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        close_descriptor(&theirs[stream]);
    return error;
}

static void send_input(Child *child, const ProcessRequest *request) {
    int *descriptor = &child->streams[STDIN_FILENO].fd;
    while (*descriptor >= 0 && child->input_sent < request->input_size) {
        ssize_t count = write(*descriptor, request->input + child->input_sent, request->input_size - child->input_sent);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (count < 0)
            break;
        child->input_sent += (size_t)count;
    }
    close_descriptor(descriptor);
}

static void receive(int *descriptor, char **bytes, size_t *size) {
    if (*descriptor < 0)
        return;
    char chunk[READ_SIZE];
    ssize_t count = read(*descriptor, chunk, sizeof chunk);
    if (count > 0) {
        *bytes = alloc_resize(*bytes, *size + (size_t)count + 1, 1);
        memcpy(*bytes + *size, chunk, (size_t)count);
        *size += (size_t)count;
        (*bytes)[*size] = '\0';
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        close_descriptor(descriptor);
    }
}

static void offer_error_lines(Child *child, ProcessResult *result) {
    for (;;) {
        char *line = result->errors + child->errors_offered;
        size_t rest = result->errors_size - child->errors_offered;
        char *end = memchr(line, '\n', rest);
        if (!end)
            return;
        size_t length = (size_t)(end + 1 - line);
        *end = '\0';
        bool is_taken = child->take_error_line(line);
        *end = '\n';
        if (is_taken) {
            memmove(line, end + 1, rest - length + 1);
            result->errors_size -= length;
        } else {
            child->errors_offered += length;
        }
    }
}

/* Returns whether anything arrived. */
static bool receive_both(Child *child, ProcessResult *result) {
    size_t before = result->output_size + result->errors_size;
    receive(&child->streams[STDOUT_FILENO].fd, &result->output, &result->output_size);
    receive(&child->streams[STDERR_FILENO].fd, &result->errors, &result->errors_size);
    bool has_more = result->output_size + result->errors_size > before;
    if (child->take_error_line)
        offer_error_lines(child, result);
    return has_more;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Ends when the child does, not when its pipes close: a grandchild that it abandoned may hold them for ever. */
static void converse(Child *child, const ProcessRequest *request, ProcessResult *result) {
    double deadline = seconds_now() + request->timeout_seconds;
    for (;;) {
        send_input(child, request);
        receive_both(child, result);
        bool silent = true;
        for (int stream = 0; stream < STREAM_COUNT; stream++)
            silent &= child->streams[stream].fd < 0;

        pid_t ended = waitpid(child->pid, &child->status, silent && !request->timeout_seconds ? 0 : WNOHANG);
        if (ended < 0 && errno != EINTR)
            result->start_error = errno;
        if (ended > 0 || result->start_error)
            break;
        if (request->timeout_seconds && seconds_now() >= deadline) {
            result->timed_out = true;
            kill(child->pid, SIGKILL);
        }
        poll(child->streams, STREAM_COUNT, silent ? 1 : POLL_MILLISECONDS);
    }

    /* A pipe holds a megabyte at most; more than that is a grandchild's. */
    int reads_left = (1 << 20) / READ_SIZE;
    while (reads_left > 0 && receive_both(child, result))
        reads_left--;
}

bool process_run(const ProcessRequest *request, ProcessResult *result) {
    return process_run_watched(request, NULL, result);
}

bool process_run_watched(const ProcessRequest *request, ProcessLineTaker *take, ProcessResult *result) {
    *result = (ProcessResult){.exit_code = -1, .output = alloc_copy(""), .errors = alloc_copy("")};
    Child child = {.streams = {{.fd = -1}, {.fd = -1}, {.fd = -1}}, .take_error_line = take};

    /* An ignored SIGCHLD, which some build tools pass down, would discard the exit status. */
    struct sigaction old_child_action;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &old_child_action);
    result->start_error = start(&child, request->argv);
    if (!result->start_error) {
        struct sigaction old_pipe_action;
        sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &old_pipe_action);
        converse(&child, request, result);
        sigaction(SIGPIPE, &old_pipe_action, NULL);
    }
    sigaction(SIGCHLD, &old_child_action, NULL);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        close_descriptor(&child.streams[stream].fd);

    if (result->start_error)
        return false;
    if (WIFSIGNALED(child.status))
        result->signal = WTERMSIG(child.status);
    else
        result->exit_code = WEXITSTATUS(child.status);
    return result->exit_code == 0;
}

void process_result_free(ProcessResult *result) {
    free(result->output);
    free(result->errors);
    result->output = NULL;
    result->errors = NULL;
}

char *process_failure(const ProcessResult *result) {
    if (result->start_error)
        return alloc_format("could not be run: %s", strerror(result->start_error));
    if (result->timed_out)
        return alloc_copy("did not finish in time");
    if (result->signal)
        return alloc_format("was killed by signal %d (%s)", result->signal, strsignal(result->signal));

    size_t length = strcspn(result->errors, "\n");
    char *line = alloc_prefix(result->errors, length < LONGEST_QUOTE ? length : LONGEST_QUOTE);
    char *quote = alloc_printable(line);
    char *failure = alloc_format("exited with status %d%s%s", result->exit_code, *quote ? ": " : "", quote);
    free(quote);
    free(line);
    return failure;
}
