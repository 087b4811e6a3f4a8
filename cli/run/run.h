/* The parts of `holdfast run`. Everything lives in the current arena. */
#ifndef HOLDFAST_CLI_RUN_RUN_H
#define HOLDFAST_CLI_RUN_RUN_H

#include "cli/command.h"
#include "common/arena.h"

#include <time.h>

/* Ends the name of the class that holds another's checks. */
#define SUPPORT_CLASS "$$Holdfast.class"
/* And that of the class that its probes call. */
#define TRACER_CLASS "$$Tracer" SUPPORT_CLASS

/* A file that a compiler or a linker made from C or Java. */
typedef struct {
    const char *path;
    struct timespec modified;
    TextList sources;     /* the project's source files that it names, without their folders */
    bool has_java_checks; /* of a class or a jar */
} Product;

typedef LIST(Product) Products;

typedef struct {
    const Settings *settings;
    const char *records;    /* the record folder, resolved */
    const char *own_folder; /* .holdfast at the project's root */
    TextList build_folders; /* where the command may keep its products */
    json_object *ledger;    /* what earlier runs built; rebuild.c owns it */
} Run;

/* command.c. The settings must be loaded. False after a complaint. */
bool run_open(Run *run, const Settings *settings, const Words *command);
/* Runs the command with Holdfast on, and returns its wait status. */
int run_and_record(Run *run, const Words *command);

/* environment.c: turns Holdfast on for every program that is started from here on. False after a complaint. */
bool environment_prepare(const Run *run);
/* The command as it must be run. */
Words environment_adapt_command(const Words *command);

/* child.c. Signals are held from the first call, so that none ends this process before it has tidied up. */
void child_hold_signals(void);
void child_release_signals(void);
/* Runs the command to its end, and gives its wait status. False after a complaint, when it could not be started. */
bool child_run(const Words *command, int *wait_status);
/* Dies of the signal that the child died of, or returns its exit status. */
int child_pass_on(int wait_status);

/* products.c */
TextList products_folders(const Settings *settings, const Words *command);
Products products_find(TextList folders);

/* rebuild.c: before the command, makes what Holdfast has not built look out of date. Returns those products. */
Products rebuild_request(Run *run);
/* After it, undoes that for what was not rebuilt. Returns the products as they now are. */
Products rebuild_finish(Run *run, Products requested, bool has_recorded);

/* outcome.c: the record folder's files, each with what tells it from a later one of its name. Put it when done. */
json_object *outcome_snapshot(const Run *run);
/* Removes the records of probes, and counts the others that were written since the snapshot. */
int outcome_settle_records(const Run *run, json_object *snapshot);
void outcome_print(const Run *run, int written, Products products);

#endif
