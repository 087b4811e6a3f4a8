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
    LowerJob *job;
    const char *messages; /* a file, since those of several workers would mingle */
    pid_t process;
} Worker;

typedef struct {
    LIST(Worker) workers;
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

static bool try_job(const Pool *pool, const Worker *worker, const char *further_flag) {
    const LowerJob *job = worker->job;
    int messages = open(worker->messages, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (messages >= 0)
        dup2(messages, STDERR_FILENO);
    Recipe recipe;
    if (!recipe_find(&recipe, job->source, job->flags, pool->settings, pool->database))
        return false;
    if (job->adjust)
        job->adjust(&recipe, job->context);
    /* The compiler's own warnings would bury the findings. */
    words_add(&recipe.flags, "-w");
    if (further_flag)
        words_add(&recipe.flags, further_flag);
    return job->is_uncached ? recipe_lower_into(&recipe, recipe.source, job->unit)
                            : unit_cache_lower(&recipe, job->unit);
}

/* It ends with _exit, since the scratch folder is the parent's to remove. */
static _Noreturn void work(const Pool *pool, const Worker *worker) {
    const char *flag = worker->job->optional_flag;
    _exit((flag && try_job(pool, worker, flag)) || try_job(pool, worker, NULL) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void start(Pool *pool, Worker *worker) {
    progress_show(pool->done, pool->workers.count, arena_format("reading %s", worker->job->source));
    worker->process = fork();
    if (worker->process == 0)
        work(pool, worker);
    if (worker->process > 0)
        pool->running++;
    else
        complain("cannot start a process for %s: %s", worker->job->source, strerror(errno));
}

static void finish(const Worker *worker, int status) {
    LowerJob *job = worker->job;
    job->is_lowered = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
    char *messages = fs_read_file(worker->messages, NULL);
    job->messages = arena_format("%s", messages ? messages : "");
    free(messages);
    if (WIFSIGNALED(status)) {
        progress_clear();
        complain("the process that read %s was killed by signal %d", job->source, WTERMSIG(status));
    }
}

static void wait_for_one(Pool *pool) {
    int status;
    pid_t ended = wait(&status);
    if (ended < 0 && errno != EINTR)
        pool->running = 0;
    EACH(worker, pool->workers) {
        if (ended > 0 && worker->process == ended) {
            finish(worker, status);
            worker->process = 0;
            pool->running--;
            pool->done++;
        }
    }
}

bool lower_jobs(LowerJobs jobs, const Settings *settings, CompileCommands *database) {
    Pool pool = {.settings = settings, .database = database};
    EACH(job, jobs) {
        job->unit = scratch_file(".json");
        const char *messages = job->unit ? scratch_file(".txt") : NULL;
        if (!messages)
            return false;
        PUSH(pool.workers, ((Worker){job, .messages = messages}));
    }
    /* An ignored SIGCHLD, which some build tools pass down, would discard the workers' exit statuses. */
    signal(SIGCHLD, SIG_DFL);
    int most = most_workers(settings);
    EACH(worker, pool.workers) {
        while (pool.running >= most)
            wait_for_one(&pool);
        start(&pool, worker);
    }
    while (pool.running > 0)
        wait_for_one(&pool);
    progress_clear();
    return true;
}

void lower_many_c(const Words *sources, const Words *compiler_flags, const Settings *settings,
                  CompileCommands *database, Words *units, Words *failed) {
    LowerJobs jobs = {0};
    for (size_t i = 0; i < sources->count; i++)
        PUSH(jobs, ((LowerJob){sources->items[i], .flags = compiler_flags}));
    lower_jobs(jobs, settings, database);
    EACH(job, jobs) {
        fputs(job->messages ? job->messages : "", stderr);
        words_add(job->is_lowered ? units : failed, job->is_lowered ? job->unit : job->source);
    }
}
