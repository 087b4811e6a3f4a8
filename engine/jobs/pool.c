/* Workers draw jobs from a counter in shared memory and send results down a pipe each. The parent does no job itself,
 * so that it can start a worker the moment a slot is free; the first worker uses the parent's own slot. */
#include "engine/jobs/pool.h"

#include "common/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 65536, IDLE_POLL_MILLISECONDS = 50 };

typedef struct {
    pid_t pid;
    int pipe;
    char *unread;
    size_t unread_size;
} Worker;

typedef struct {
    const Jobs *jobs;
    Slots *slots;
    atomic_int *next_job;
    Worker workers[MOST_JOBS];
    int count;
    bool cannot_start;
} Pool;

static _Noreturn void work(const Pool *pool, int pipe) {
    const Jobs *jobs = pool->jobs;
    FILE *out = fdopen(pipe, "w");
    jobs->begin(jobs->context);
    for (int job; out && (job = atomic_fetch_add(pool->next_job, 1)) < jobs->count;) {
        fprintf(out, "%d %s\n", job, jobs->work(jobs->context, job));
        fflush(out);
    }
    jobs->end(jobs->context);
    _exit(0);
}

static bool start_worker(Pool *pool) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(0);
        work(pool, ends[1]);
    }
    close(ends[1]);
    if (pid < 0)
        close(ends[0]);
    else
        pool->workers[pool->count++] = (Worker){.pid = pid, .pipe = ends[0]};
    return pid > 0;
}

/* Returns false at the end of the worker's output. */
static bool receive(const Jobs *jobs, Worker *worker) {
    worker->unread = alloc_resize(worker->unread, worker->unread_size + READ_SIZE, 1);
    ssize_t count = read(worker->pipe, worker->unread + worker->unread_size, READ_SIZE);
    if (count <= 0)
        return count < 0 && errno == EINTR;
    char *line = worker->unread;
    char *end = line + worker->unread_size + count;
    for (char *newline; (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
        *newline = '\0';
        char *result;
        int job = (int)strtol(line, &result, 10);
        jobs->receive(jobs->context, job, result + 1);
    }
    worker->unread_size = (size_t)(end - line);
    memmove(worker->unread, line, worker->unread_size);
    return true;
}

static void retire(Pool *pool, Worker *worker) {
    close(worker->pipe);
    waitpid(worker->pid, NULL, 0);
    free(worker->unread);
    *worker = pool->workers[--pool->count];
    if (pool->slots->taken > 0)
        slots_give_back(pool->slots);
}

static bool wants_worker(const Pool *pool) {
    int waiting = pool->jobs->count - atomic_load(pool->next_job);
    return waiting > 0 && pool->count < pool->jobs->count && pool->slots->taken < pool->slots->most &&
           !pool->cannot_start;
}

static void wait_for_news(Pool *pool) {
    struct pollfd watched[MOST_JOBS + 1];
    for (int i = 0; i < pool->count; i++)
        watched[i] = (struct pollfd){.fd = pool->workers[i].pipe, .events = POLLIN};
    bool wants_slot = wants_worker(pool);
    watched[pool->count] = (struct pollfd){.fd = wants_slot ? pool->slots->jobserver : -1, .events = POLLIN};
    poll(watched, (nfds_t)pool->count + 1, wants_slot && pool->slots->jobserver < 0 ? IDLE_POLL_MILLISECONDS : -1);
    for (int i = pool->count - 1; i >= 0; i--) {
        if (watched[i].revents && !receive(pool->jobs, &pool->workers[i]))
            retire(pool, &pool->workers[i]);
    }
}

static void grow(Pool *pool) {
    while (wants_worker(pool) && slots_take(pool->slots)) {
        pool->cannot_start = !start_worker(pool);
        if (pool->cannot_start)
            slots_give_back(pool->slots);
    }
}

void pool_run(const Jobs *jobs, Slots *slots) {
    void *shared = mmap(NULL, sizeof(atomic_int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return;
    Pool pool = {.jobs = jobs, .slots = slots, .next_job = shared};
    start_worker(&pool);
    while (pool.count > 0) {
        grow(&pool);
        wait_for_news(&pool);
    }
    munmap(shared, sizeof(atomic_int));
}
