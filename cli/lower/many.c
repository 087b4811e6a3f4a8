/* Lowers the C files of a whole project: each in a forked worker, as many at a time as there are processors. */
#include "cli/lower/lower.h"
#include "cli/lower/unit_cache.h"
#include "cli/message.h"
#include "cli/progress.h"
#include "cli/scratch.h"
#include "common/arena.h"
#include "common/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *source, *unit;
    const char *messages; /* a file, since those of several workers would mingle */
    pid_t worker;
    bool is_lowered;
} Job;

typedef struct {
    LIST(Job) jobs;
    const Words *flags;
    const Settings *settings;
    CompileCommands *database;
    int running, done;
} Pool;

static int most_workers(const Settings *settings) {
    uint64_t jobs = settings_number(settings, "jobs");
    if (jobs > 0)
        return jobs < CPU_SETSIZE ? (int)jobs : CPU_SETSIZE;
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
}

/* It ends with _exit, since the scratch folder is the parent's to remove. */
static _Noreturn void work(const Pool *pool, const Job *job) {
    int messages = open(job->messages, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (messages >= 0)
        dup2(messages, STDERR_FILENO);
    Recipe recipe;
    if (!recipe_find(&recipe, job->source, pool->flags, pool->settings, pool->database))
        _exit(EXIT_FAILURE);
    /* The compiler's own warnings would bury the findings. */
    words_add(&recipe.flags, "-w");
    _exit(unit_cache_lower(&recipe, job->unit) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void start(Pool *pool, Job *job) {
    progress_show(pool->done, pool->jobs.count, arena_format("reading %s", job->source));
    job->worker = fork();
    if (job->worker == 0)
        work(pool, job);
    if (job->worker > 0)
        pool->running++;
    else
        complain("cannot start a process for %s: %s", job->source, strerror(errno));
}

static void finish(Job *job, int status) {
    job->is_lowered = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
    char *messages = fs_read_file(job->messages, NULL);
    progress_clear();
    if (messages)
        fputs(messages, stderr);
    free(messages);
    if (WIFSIGNALED(status))
        complain("the process that read %s was killed by signal %d", job->source, WTERMSIG(status));
}

static void wait_for_one(Pool *pool) {
    int status;
    pid_t ended = wait(&status);
    if (ended < 0 && errno != EINTR)
        pool->running = 0;
    EACH(job, pool->jobs) {
        if (ended > 0 && job->worker == ended) {
            finish(job, status);
            job->worker = 0;
            pool->running--;
            pool->done++;
        }
    }
}

static void run_all(Pool *pool) {
    /* An ignored SIGCHLD, which some build tools pass down, would discard the workers' exit statuses. */
    signal(SIGCHLD, SIG_DFL);
    int most = most_workers(pool->settings);
    EACH(job, pool->jobs) {
        while (pool->running >= most)
            wait_for_one(pool);
        start(pool, job);
    }
    while (pool->running > 0)
        wait_for_one(pool);
    progress_clear();
}

void lower_many_c(const Words *sources, const Words *compiler_flags, const Settings *settings,
                  CompileCommands *database, Words *units, Words *failed) {
    Pool pool = {.flags = compiler_flags, .settings = settings, .database = database};
    for (size_t i = 0; i < sources->count; i++) {
        Job job = {.source = sources->items[i], .unit = scratch_file(".json")};
        job.messages = job.unit ? scratch_file(".txt") : NULL;
        if (!job.messages) {
            words_add_all(failed, sources);
            return;
        }
        PUSH(pool.jobs, job);
    }
    run_all(&pool);
    EACH(job, pool.jobs) {
        if (job->is_lowered)
            words_add(units, job->unit);
        else
            words_add(failed, job->source);
    }
}
