/* Runs the user's command as a shell would: on the same terminal and descriptors, with its signals and its status. */
#include "cli/run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A shell's exit statuses. */
enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127, SIGNALLED = 128 };

static sigset_t held_signals;
static sigset_t original_mask;

void child_hold_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGCHLD};
    sigemptyset(&held_signals);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        sigaddset(&held_signals, numbers[i]);
    /* Where a parent left this ignored, the child's status would be thrown away. */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &held_signals, &original_mask);
}

void child_release_signals(void) {
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

/* Returns the child, or -1 with the cause in errno. It is execvp that starts it, since posix_spawnp refuses a script
 * with no #! line. */
static pid_t start(const Words *command) {
    int failure_pipe[2];
    if (pipe2(failure_pipe, O_CLOEXEC) != 0)
        return -1;
    pid_t child = fork();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &original_mask, NULL);
        execvp(command->items[0], command->items);
        int cause = errno;
        _exit(write(failure_pipe[1], &cause, sizeof cause) > 0 ? NOT_FOUND : CANNOT_EXECUTE);
    }
    int cause = errno;
    close(failure_pipe[1]);
    if (child > 0 && read(failure_pipe[0], &cause, sizeof cause) > 0) {
        waitpid(child, NULL, 0);
        child = -1;
    }
    close(failure_pipe[0]);
    errno = cause;
    return child;
}

/* The terminal sends Ctrl-C to the child as well, and a second one would cut its own tidying short. */
static bool has_reached_child(const siginfo_t *signal) {
    return signal->si_code == SI_KERNEL && signal->si_signo != SIGHUP;
}

bool child_run(const Words *command, int *wait_status) {
    pid_t child = start(command);
    if (child < 0) {
        *wait_status = W_EXITCODE(errno == ENOENT ? NOT_FOUND : CANNOT_EXECUTE, 0);
        complain("cannot run %s: %s", command->items[0], strerror(errno));
        return false;
    }
    while (waitpid(child, wait_status, WNOHANG) == 0) {
        siginfo_t signal;
        int number = sigwaitinfo(&held_signals, &signal);
        if (number > 0 && number != SIGCHLD && !has_reached_child(&signal))
            kill(child, number);
    }
    return true;
}

int child_pass_on(int wait_status) {
    if (!WIFSIGNALED(wait_status))
        return WEXITSTATUS(wait_status);
    int number = WTERMSIG(wait_status);
    /* A core dump of this process would replace the child's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    return SIGNALLED + number;
}
