/* Works on several of a file's functions at once, each in a process with a solver of its own. An outcome depends on its
 * function alone, so the results are those of working one by one. */
#include "engine/driver/driver.h"
#include "engine/jobs/pool.h"

#include <stdlib.h>

/* In statements. A quick analysis of a small file takes about as long as starting a second solver. */
enum { WORTH_SHARING = 500, LARGE = 10000 };

typedef struct {
    Driver *driver;
    TaskList tasks;
} Work;

/* What a worker sends back. */
typedef struct {
    const char *outcome, *notice;
    bool will_repeat, is_from_remote, lacks_solver;
} Reply;

static void code_reply(Codec *codec, Reply *reply) {
    codec_text(codec, &reply->outcome);
    codec_optional_text(codec, &reply->notice);
    codec_flag(codec, &reply->will_repeat);
    codec_flag(codec, &reply->is_from_remote);
    codec_flag(codec, &reply->lacks_solver);
}

/* A worker shares neither a solver, a connection nor uncounted hits with its parent. */
static void begin(void *context) {
    driver_open(((Work *)context)->driver);
}

static const char *work(void *context, int job) {
    Driver *driver = ((Work *)context)->driver;
    Task *task = ((Work *)context)->tasks.at[job];
    task_work(driver, task);
    char *outcome = outcome_encode(task->outcome);
    Codec codec = codec_writer();
    code_reply(&codec, &(Reply){outcome, driver_notice(driver), task->will_repeat, task->is_from_remote,
                                driver_lacks_solver(driver)});
    char *written = codec_written(&codec);
    const char *line = arena_format("%s", written);
    free(written);
    free(outcome);
    return line;
}

static void end(void *context) {
    driver_close(((Work *)context)->driver);
}

static void receive(void *context, int job, const char *line) {
    Driver *driver = ((Work *)context)->driver;
    Task *task = ((Work *)context)->tasks.at[job];
    Reply reply = {0};
    Codec codec = codec_reader(line);
    code_reply(&codec, &reply);
    Outcome outcome;
    if (!codec_was_valid(&codec) || !outcome_decode(task->function, reply.outcome, &outcome))
        return;
    task->outcome = outcome;
    task->will_repeat = reply.will_repeat;
    task->is_from_remote = reply.is_from_remote;
    driver->notice = driver->notice ? driver->notice : reply.notice;
    driver->has_lost_solver |= reply.lacks_solver;
    task_store(driver, task);
}

static int largest_first(const void *left, const void *right) {
    return (*(Task *const *)right)->function->statement_count - (*(Task *const *)left)->function->statement_count;
}

void tasks_work_in_parallel(Driver *driver, TaskList tasks) {
    long size = 0;
    EACH(task, tasks)
        size += (long)(*task)->function->statement_count * driver->budget.effort->cost;
    uint64_t jobs = settings_number(driver->settings, "jobs");
    if (tasks.count < 2 || (jobs == 0 && size < WORTH_SHARING))
        return;
    Slots slots = slots_open(jobs < MOST_JOBS ? (int)jobs : MOST_JOBS, size >= LARGE);
    if (slots.most > 0) {
        qsort(tasks.at, (size_t)tasks.count, sizeof *tasks.at, largest_first);
        pool_run(&(Jobs){tasks.count, &(Work){driver, tasks}, begin, work, end, receive}, &slots);
    }
    slots_close(&slots);
}
