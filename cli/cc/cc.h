/* The parts of holdfast-cc. It may stand in front of ccache or distcc, behind them, or on a distcc worker. */
#ifndef HOLDFAST_CLI_CC_CC_H
#define HOLDFAST_CLI_CC_CC_H

#include "cli/compiler.h"
#include "cli/message.h"
#include "common/json_fields.h"
#include "common/process.h"

#include <stdio.h>

/* Counts how often holdfast-cc has led to itself. */
#define WRAPPER_DEPTH "HOLDFAST_WRAPPER_DEPTH"
/* Set by a holdfast-cc in front of distcc: the output's name, when it will take a record from the worker. */
#define WRAPPER_AWAITS_RECORD "HOLDFAST_WRAPPER_AWAITS_RECORD"
/* Starts a line of a worker's standard output, and is followed by a record's file name, a tab and the record. */
#define RECORD_LINE "holdfast-record\t"

/* invocation.c */
typedef struct {
    char **arguments;
    bool compiles_c;
    bool writes_no_code, preprocesses;
    bool has_plugin;
    const char *source; /* The first C file, whose project gives the settings; NULL if it is not in sight. */
    const char *output; /* After -o, or NULL. */
    bool uses_lto, skips_link;
} Invocation;

Invocation invocation_classify(char **arguments);
/* A bad setting is left for the plugin to report, so that it is said once. */
Settings *invocation_settings(const Invocation *invocation);
/* The malloc'd name by which a record knows the output. */
char *invocation_object_name(const Invocation *invocation);
/* GCC rejects a plugin's arguments when the plugin is not there. */
void invocation_add_arguments(const Invocation *invocation, bool loads_plugin, Words *command);

/* run.c: each returns an exit status. The first returns only if the program cannot be run. */
int become(const Words *command);
int run_and_capture(const Words *command, ProcessResult *result);
/* Passes on its standard error, and leaves its standard output in `result`. */
int run_and_wait(const Words *command, ProcessResult *result);

/* context.c: what a worker must know of the client, as a comment at the end of the preprocessed text. */
json_object *context_of_client(const Words *compiler, const Invocation *invocation, const Settings *settings,
                               const char *preprocessed, const char *recorded_object);
char *context_comment(json_object *context);
/* NULL when the file has none. */
json_object *context_read(const char *path);

/* preprocess.c: for ccache or distcc, the preprocessor's output with a stamp or a context. False if neither asked. */
bool preprocess_for_launcher(const Words *compiler, const Invocation *invocation, int *status);

/* client.c: sends the compilation through distcc, to a holdfast-cc. False if `compiler` does not involve distcc. */
bool compile_through_distcc(const Words *compiler, const Invocation *invocation, int *status);

/* worker.c */
int compile_for_client(const Words *compiler, const Invocation *invocation, json_object *context);

#endif
