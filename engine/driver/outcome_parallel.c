/* Works on several of a file's functions at once, each in a process with a solver of its own. An outcome depends on its
 * function alone, so the results are those of working one by one. */
#include "engine/driver/driver.h"
#include "engine/jobs/pool.h"

#include <stdlib.h>

/* In statements. A quick analysis of a small file takes about as long as starting a second solver. */
enum { WORTH_SHARING = 500, LARGE = 10000, OUTCOME_DEPTH = 256 };

typedef struct {
    Driver *driver;
    TaskList tasks;
} Work;

/* A worker shares neither a solver, a connection nor uncounted hits with its parent. */
static void begin(void *context) {
    driver_open(((Work *)context)->driver);
}

static const char *work(void *context, int job) {
    Driver *driver = ((Work *)context)->driver;
    Task *task = ((Work *)context)->tasks.at[job];
    task_work(driver, task);
    json_object *result = json_object_new_object();
    json_object_object_add(result, "outcome", task->json);
    json_set_flag(result, "will_repeat", task->will_repeat);
    json_set_flag(result, "is_from_remote", task->is_from_remote);
    const char *notice = driver_notice(driver);
    if (notice)
        json_set_text(result, "notice", notice);
    const char *line = arena_format("%s", json_object_to_json_string_ext(result, JSON_C_TO_STRING_PLAIN));
    json_object_put(result);
    return line;
}

static void end(void *context) {
    driver_close(((Work *)context)->driver);
}

static void receive(void *context, int job, const char *line) {
    Driver *driver = ((Work *)context)->driver;
    Task *task = ((Work *)context)->tasks.at[job];
    json_tokener *tokener = json_tokener_new_ex(OUTCOME_DEPTH);
    json_object *result = json_tokener_parse_ex(tokener, line, -1);
    json_tokener_free(tokener);
    task->json = json_object_get(json_field(result, "outcome"));
    task->will_repeat = json_flag(result, "will_repeat");
    task->is_from_remote = json_flag(result, "is_from_remote");
    if (!driver->notice && json_field(result, "notice"))
        driver->notice = arena_format("%s", json_text(json_field(result, "notice"), ""));
    json_object_put(result);
    if (task->json)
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
