/* Gets each function's outcome from the local cache, or has it worked out and stores what will repeat. */
#include "engine/driver/driver.h"

#include <stdlib.h>
#include <string.h>

static bool has_work(const Driver *driver, const Function *function) {
    for (int b = 0; b < function->blocks.count; b++) {
        const Block *block = &function->blocks.at[b];
        EACH(statement, block->code) {
            if (statement->op == OP_CHECK && !statement->silent)
                return true;
        }
    }
    return driver->options.overflow || driver->options.contracts || link_summary(&driver->program, function).has_loop;
}

json_object *cached_outcome(Driver *driver, const Function *function, const uint8_t *key) {
    size_t size;
    char *text = cache_get(driver->cache, key, &size);
    if (!text)
        return NULL;
    json_object *json = json_tokener_parse(text);
    free(text);
    if (outcome_is_valid(function, json))
        return json;
    json_object_put(json);
    cache_reject(driver->cache, key);
    return NULL;
}

void task_store(Driver *driver, const Task *task) {
    if (task->is_from_remote)
        cache_count_late_hit(driver->cache);
    const char *text = json_object_to_json_string_ext(task->json, JSON_C_TO_STRING_PLAIN);
    if (task->will_repeat)
        cache_put(driver->cache, task->key, text, strlen(text));
}

/* Its function is NULL when there is nothing to analyse, and it has its outcome when the cache does. */
static Task look_up(Driver *driver, Function *function) {
    link_function(&driver->program, function);
    link_skip_if_too_large(function);
    if (function->skipped || function->helper || !has_work(driver, function))
        return (Task){0};
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Task task = {.function = function, .options = driver->options};
    task.options.is_entry = function == driver->program.entry;
    method_hash(driver, function, task.options, task.key);
    task.json = driver->emit ? NULL : cached_outcome(driver, function, task.key);
    arena_switch(outer);
    arena_free(arena);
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
        if (!tasks[i].function || tasks[i].json)
            continue;
        twins[i] = driver->emit ? NULL : find_twin(missing, &tasks[i]);
        if (twins[i])
            cache_count_late_hit(driver->cache);
        else
            PUSH(missing, &tasks[i]);
    }
    if (!driver->emit)
        tasks_work_in_parallel(driver, missing);
    EACH(task, missing) {
        if (!(*task)->json) {
            task_work(driver, *task);
            task_store(driver, *task);
        }
    }
    OutcomeList outcomes = {0};
    for (int i = 0; i < functions.count; i++) {
        if (twins[i])
            json_object_deep_copy(twins[i]->json, &tasks[i].json, NULL);
        PUSH(outcomes, ((Outcome){functions.at[i], tasks[i].json}));
    }
    return outcomes;
}
