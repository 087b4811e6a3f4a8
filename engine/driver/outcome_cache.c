/* A task's outcome in the local cache. */
#include "engine/driver/driver.h"

#include <stdlib.h>
#include <string.h>

bool task_load(Driver *driver, Task *task) {
    char *text = cache_get(driver->cache, task->key, NULL);
    bool is_valid = text && outcome_decode(task->function, text, &task->outcome);
    if (text && !is_valid) {
        task->outcome = (Outcome){.function = task->function};
        cache_reject(driver->cache, task->key);
    }
    free(text);
    return is_valid;
}

void task_store(Driver *driver, const Task *task) {
    driver_show_progress(driver, ++driver->tasks_done, driver->task_count, driver->activity);
    if (task->is_from_remote)
        cache_count_late_hit(driver->cache);
    if (!task->will_repeat)
        return;
    char *text = outcome_encode(task->outcome);
    cache_put(driver->cache, task->key, text, strlen(text));
    free(text);
}
