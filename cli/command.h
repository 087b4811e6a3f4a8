/* A command of `holdfast`: what it accepts, and what the command line gave it. */
#ifndef HOLDFAST_CLI_COMMAND_H
#define HOLDFAST_CLI_COMMAND_H

#include "cli/message.h"
#include "cli/words.h"
#include "common/settings.h"

enum { MOST_OPTIONS = 8 };

typedef struct {
    const char *name;
    const char *form; /* The value in help; NULL when the option takes none. */
    const char *help;
} Option;

typedef struct Arguments Arguments;

typedef struct {
    const char *name;
    const char *operands; /* In help; NULL when the command takes none. */
    const char *summary;
    const char *details;
    Option options[MOST_OPTIONS + 1]; /* Besides the settings. */
    bool takes_compiler_flags;
    bool takes_command;                        /* After "--", in their place. */
    Status (*run)(const Arguments *arguments); /* With an arena that lasts until it returns. */
} Command;

struct Arguments {
    const Command *command;
    const char *values[MOST_OPTIONS]; /* Parallel to the command's options. */
    Words operands;
    Words compiler_flags; /* What follows "--". */
    Settings *settings;   /* Only the flags so far: each command knows whose project to load. */
    bool wants_help;
};

/* Complains and returns false on a bad command line. Either way, call arguments_free. */
bool arguments_parse(Arguments *arguments, const Command *command, char **words);
void arguments_free(Arguments *arguments);

/* An option's value, "" for one that takes none, or NULL when it was not given. */
const char *arguments_option(const Arguments *arguments, const char *name);

/* False after a complaint. The engine would object too, but only after every file has been lowered. */
bool arguments_have_valid_timeout(const Arguments *arguments);

/* Loads the settings that govern `source_path`, and complains of a bad one. */
bool arguments_load_settings(const Arguments *arguments, const char *source_path);

/* record_lookup.c: the record folder that a command reads. That is `given`, unless it is NULL, and else the folder in
 * which `holdfast run` records. NULL when there is no such folder. The settings are loaded. */
const char *arguments_find_records(const Arguments *arguments, const char *given);
/* The same, but it complains when there is none. */
const char *arguments_need_records(const Arguments *arguments, const char *given);

extern const Command accept_command, annotate_command, cache_command, cflags_command, check_command, completion_command,
    config_command, corpus_command, diff_command, doctor_command, eval_command, gradle_init_command, learn_command,
    manual_command, prove_command, report_command, run_command, suppress_command;

/* Every command, with NULL after the last; and the lines of help that show how to turn Holdfast on. */
extern const Command *const commands[];
extern const char ways_to_build[];

#endif
