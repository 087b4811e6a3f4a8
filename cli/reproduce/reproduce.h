/* Writes programs that make the real code fail as a run of the engine did: a driver for C, a JUnit test for Java. Each
 * is made from a test case, which docs/ir.md describes. Nothing here compiles or runs one. */
#ifndef HOLDFAST_CLI_REPRODUCE_REPRODUCE_H
#define HOLDFAST_CLI_REPRODUCE_REPRODUCE_H

#include "cli/lower/compile_commands.h"
#include "cli/results.h"
#include "common/arena.h"

typedef struct {
    const char *folder; /* resolved; where the files go */
    const char *root;   /* resolved; from which findings name their files */
    json_object *units; /* as the engine lists them */
    bool are_recorded;  /* the units carry their build's flags, whose paths start at the root */
    const Words *flags; /* those after `--` */
    const Settings *settings;
    CompileCommands database;
    TextList names;  /* taken so far */
    bool has_failed; /* a file could not be written, and there was a complaint */
} Reproducers;

/* folder.c. Makes the folder; false after a complaint. */
bool reproducers_make_folder(const char *folder);

/* Writes a file for an obligation that has a `test_case`, and puts in its place either `reproducer`, the file's
 * resolved path, or `no_reproducer`, the reason. */
void reproducer_write(Reproducers *reproducers, json_object *function, json_object *obligation);
/* The same for a change of `diff --base`: a test that passes on the old code, and fails on the new. */
void reproducer_write_of_change(Reproducers *reproducers, json_object *change);

#endif
