/* Starts, talks to and stops the solver's process. Whatever it does, the engine neither blocks nor gets a signal. */
#include "engine/solver/child.h"

#include "common/alloc.h"
#include "engine/solver/solver.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The watchdog limits a busy solver by processor time, so that a loaded machine gives the same answers. A long question
 * gets more, since each of cvc5's steps then takes longer. */
enum { MAX_BUSY_SECONDS = 2, BYTES_PER_EXTRA_SECOND = 4096, MAX_IDLE_SECONDS = 10 };
enum { MAX_REPLY = 8 << 20, POLL_MILLISECONDS = 100 };

static _Noreturn void become_solver(const char *const *argv, int socket, int error_pipe) {
    /* Its own group, so that a wrapper script's children are stopped too; and it must not outlive the engine. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (dup2(socket, STDIN_FILENO) >= 0 && dup2(socket, STDOUT_FILENO) >= 0 && dup2(nowhere, STDERR_FILENO) >= 0)
        execv(argv[0], (char *const *)argv);
    int error = errno;
    _exit(write(error_pipe, &error, sizeof error) > 0 ? 127 : 126);
}

int child_start(Child *child, const char *const *argv) {
    int sockets[2];
    int error_pipe[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 || pipe2(error_pipe, O_CLOEXEC) != 0)
        return errno;
    /* A fork would copy the page tables of an engine that holds a whole project, for every fresh solver. */
    pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork): posix_spawn cannot set the death signal.
    if (pid == 0) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Vfork): it only makes system calls.
        become_solver(argv, sockets[1], error_pipe[1]);
    }
    int error = pid < 0 ? errno : 0;
    close(sockets[1]);
    close(error_pipe[1]);
    if (pid > 0 && read(error_pipe[0], &error, sizeof error) <= 0)
        error = 0;
    close(error_pipe[0]);
    child->socket = sockets[0];
    child->pid = pid > 0 ? pid : 0;
    if (error != 0)
        child_stop(child);
    return error;
}

void child_stop(Child *child) {
    if (child->pid != 0) {
        kill(-child->pid, SIGKILL);
        waitpid(child->pid, &child->wait_status, 0);
        close(child->socket);
    }
    child->pid = 0;
}

static bool is_complete(const char *reply, size_t size) {
    int depth = 0;
    bool has_text = false;
    for (size_t i = 0; i < size; i++) {
        depth += (reply[i] == '(') - (reply[i] == ')');
        has_text |= !isspace((unsigned char)reply[i]);
        if (reply[i] == '\n' && has_text && depth <= 0)
            return true;
    }
    return false;
}

static double processor_seconds(const Child *child) {
    clockid_t clock;
    struct timespec used = {0, 0};
    if (clock_getcpuclockid(child->pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

ChildOutcome child_exchange(Child *child, const char *request, size_t size, double seconds) {
    double used = processor_seconds(child);
    double busy_limit = used + MAX_BUSY_SECONDS + (double)size / BYTES_PER_EXTRA_SECOND;
    double last_progress = solver_clock();
    double deadline = last_progress + seconds;
    size_t sent = 0;
    size_t received = 0;
    while (!is_complete(child->reply, received)) {
        struct pollfd watched = {child->socket, (short)(POLLIN | (sent < size ? POLLOUT : 0)), 0};
        if (solver_clock() >= deadline || solver_clock() >= last_progress + MAX_IDLE_SECONDS)
            return CHILD_SILENT;
        if (poll(&watched, 1, POLL_MILLISECONDS) == 0 && processor_seconds(child) > used) {
            used = processor_seconds(child);
            last_progress = solver_clock();
            if (used > busy_limit)
                return CHILD_BUSY;
        }
        if (received >= MAX_REPLY)
            return CHILD_BABBLED;
        ssize_t count = sent < size ? send(child->socket, request + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT) : 0;
        sent += count > 0 ? (size_t)count : 0;
        if (!(watched.revents & (POLLIN | POLLHUP | POLLERR)))
            continue;
        if (child->capacity < received + 4096) {
            child->capacity = 2 * child->capacity + 65536;
            child->reply = alloc_resize(child->reply, child->capacity, 1);
        }
        count = recv(child->socket, child->reply + received, child->capacity - received - 1, MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
            return CHILD_ENDED;
        received += count > 0 ? (size_t)count : 0;
        child->reply[received] = '\0';
    }
    return sent == size ? CHILD_ANSWERED : CHILD_BABBLED;
}
