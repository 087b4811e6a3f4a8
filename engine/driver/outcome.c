/* Gets each function's outcome from the local cache, or has it worked out and stores what will repeat. */
#include "engine/driver/driver.h"

#include <string.h>

static bool has_work(const Driver *driver, const Function *function) {
    for (int b = 0; b < function->blocks.count; b++) {
        const Block *block = &function->blocks.at[b];
        EACH(statement, block->code) {
            if (statement->op == OP_CHECK && !statement->silent)
                return true;
        }
    }
    if (driver->options.is_variant)
        return driver->options.overflow;
    return driver->options.overflow || driver->options.contracts || link_summary(&driver->program, function).has_loop;
}

/* Its function is NULL when there is nothing to analyse, and it has its outcome when the cache does. */
static Task look_up(Driver *driver, Function *function) {
    link_function(&driver->program, function);
    link_skip_if_invalid(function);
    link_skip_if_too_large(function);
    Task task = {.outcome.function = function};
    if (function->skipped || (function->helper && !driver->options.is_variant) || !has_work(driver, function))
        return task;
    task.function = function;
    task.options = driver->options;
    task.options.is_entry = function == driver->program.entry;
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    method_hash(driver, function, task.options, task.key);
    arena_switch(outer);
    arena_free(scratch);
    if (!driver->emit)
        task_load(driver, &task);
    return task;
}

/* The first of the tasks with this one's key: two functions of a file may differ only in their names. */
static const Task *find_twin(TaskList tasks, const Task *task) {
    EACH(other, tasks) {
        if (memcmp((*other)->key, task->key, CACHE_KEY_SIZE) == 0)
            return *other;
    }
    return NULL;
}

OutcomeList driver_outcomes(Driver *driver, FunctionList functions) {
    Task *tasks = NEW(Task, functions.count);
    const Task **twins = NEW(const Task *, functions.count);
    TaskList missing = {0};
    for (int i = 0; i < functions.count; i++) {
        tasks[i] = look_up(driver, functions.at[i]);
        if (!tasks[i].function || tasks[i].outcome.is_analysed)
            continue;
        twins[i] = driver->emit ? NULL : find_twin(missing, &tasks[i]);
        if (twins[i])
            cache_count_late_hit(driver->cache);
        else
            PUSH(missing, &tasks[i]);
    }
    driver->tasks_done = 0;
    driver->task_count = missing.count;
    if (!driver->emit)
        tasks_work_in_parallel(driver, missing);
    EACH(task, missing) {
        if (!(*task)->outcome.is_analysed) {
            task_work(driver, *task);
            task_store(driver, *task);
        }
    }
    OutcomeList outcomes = {0};
    for (int i = 0; i < functions.count; i++) {
        Outcome outcome = twins[i] ? outcome_copy(twins[i]->outcome, arena_current()) : tasks[i].outcome;
        outcome.function = functions.at[i];
        PUSH(outcomes, outcome);
    }
    return outcomes;
}
