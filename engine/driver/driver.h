/* From units to answers: each function's outcome comes from the cache or from an analysis, and is then written out as
 * a plan or as results, with the names and lines that the outcome itself leaves out. */
#ifndef HOLDFAST_ENGINE_DRIVER_DRIVER_H
#define HOLDFAST_ENGINE_DRIVER_DRIVER_H

#include "cache/remote.h"
#include "common/json_fields.h"
#include "common/record_set.h"
#include "common/settings.h"
#include "engine/link/link.h"
#include "engine/llm_client/client.h"
#include "engine/outcome/outcome.h"
#include "engine/schedule/schedule.h"

/* An observed precondition from the facts file. Its text has _N for the function's variable N. */
typedef struct {
    const Function *function;
    const char *text;
} Precondition;

typedef struct {
    Settings *settings;
    Cache *cache;
    RemoteCache *remote; /* NULL when there is none */
    Solver *solver;
    LlmClient *llm; /* NULL without one */
    Options options;
    Budget budget; /* that each function starts with */
    const char *emit;
    const char *notice;   /* a problem that is neither the solver's nor the cache's */
    bool has_lost_solver; /* in a worker */
    bool shows_progress, wants_test_cases;
    const char *activity; /* what the outcomes are wanted for */
    int tasks_done, task_count;
    Program program;
    RecordSet records; /* for accept and diff */
    LIST(Precondition) observed_preconditions;
} Driver;

/* A function that the local cache lacks. */
typedef struct {
    const Function *function;
    Options options;
    uint8_t key[CACHE_KEY_SIZE];
    Outcome outcome;  /* analysed once it is worked out */
    bool will_repeat; /* no failure, watchdog or deadline cut it short */
    bool is_from_remote;
} Task;

typedef LIST(Task *) TaskList;

/* What a build prints as a compiler's warning. The site may have no statement. */
typedef struct {
    Site site;
    const char *text;
} Warning;

typedef LIST(Warning) WarningList;

/* driver.c: the solver and the caches that the settings name. None starts before it is used. */
void driver_open(Driver *driver);
void driver_close(Driver *driver);
bool driver_is_late(const Driver *driver);
/* Whether work that began at this count of the solver's interruptions would end the same way again. */
bool driver_will_repeat(const Driver *driver, int interruptions_before);
/* Whether the solver was needed and could not be run, here or in a worker. */
bool driver_lacks_solver(const Driver *driver);
/* The one line about what went wrong so far, or NULL. */
const char *driver_notice(Driver *driver);
/* Tells `holdfast check`, if that has asked. */
void driver_show_progress(const Driver *driver, int done, int total, const char *activity);
const char *relative_file(const Driver *driver, const Function *function);

/* outcome.c */
OutcomeList driver_outcomes(Driver *driver, FunctionList functions);

/* outcome_cache.c. Gives the task the outcome that the local cache has under its key, if there is a valid one. */
bool task_load(Driver *driver, Task *task);
void task_store(Driver *driver, const Task *task);

/* outcome_search.c */
void task_work(Driver *driver, Task *task);

/* outcome_parallel.c: works on tasks and stores them, if there are processors to spare. It may leave any undone. */
void tasks_work_in_parallel(Driver *driver, TaskList tasks);

/* method_hash.c */
void method_hash(const Driver *driver, const Function *function, Options options, uint8_t key[CACHE_KEY_SIZE]);
/* Makes a key cover a text as well. */
void key_extend(uint8_t key[CACHE_KEY_SIZE], const char *text);
/* The key of an entry that outlasts edits to the code, though not a change of engine or solver. */
void topic_hash(const Driver *driver, const char *topic, uint8_t key[CACHE_KEY_SIZE]);

/* plan.c and results.c. A plan that is made after the results says where in them each of its checks stands. */
json_object *plan_of_outcomes(const Driver *driver, OutcomeList outcomes, WarningList further);
/* Returns the new one of a plan's `checks`. `head` is NONE for a fact about the whole function. */
json_object *plan_add_check(const Driver *driver, const Function *function, int head, const OutcomeFact *fact,
                            json_object *checks);
/* Once the plan has all its checks. */
void plan_describe_memory(const Unit *unit, json_object *plan);
json_object *results_of_outcomes(const Driver *driver, OutcomeList outcomes);

/* results_decision.c */
json_object *decision_json(const Driver *driver, const Decision *decision);
/* Adds nothing for an empty one. */
void contract_add_json(Contract contract, json_object *function);

/* record.c: returns the record's absolute path, or NULL after a notice. */
const char *record_write(Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *results);

/* record_name.c. `is_new_object` says that the compiler is not about to overwrite an object. */
const char *record_choose_output(const char *folder, json_object *record, const char *output, bool is_new_object);
const char *record_path(const char *folder, json_object *record, const char *output);
/* When a Java class is removed from its file, no later compilation overwrites its record. This deletes such records. */
void record_remove_former_parts(const char *folder, json_object *record);

/* record_views.c: a record's `graphs` and `sources`. */
void record_add_views(const Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *record);

/* results_test_case.c */
json_object *test_case_json(const struct TestCase *test_case);
void units_add_json(UnitList units, json_object *list);

#endif
