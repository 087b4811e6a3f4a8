/* From source files to units of the IR, through each language's front end, for the commands that build nothing. */
#ifndef HOLDFAST_CLI_LOWER_LOWER_H
#define HOLDFAST_CLI_LOWER_LOWER_H

#include "cli/lower/c.h"
#include "cli/words.h"
#include "common/arena.h"
#include "common/settings.h"

#define JAVAC_WRAPPER_FILE "bin/holdfast-javac"

/* Writes units to scratch files and adds their paths to `units`. Returns false after a complaint. */
typedef bool Lowering(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units);

/* files.c: whether this is a source file that the settings want. False after a complaint. */
bool lower_accepts(const char *source, const Settings *settings);

/* The root of the project of named files, in the current arena. */
const char *root_of_sources(const Settings *settings);

/* Lowers each file by its language's front end. */
Lowering lower_files;

Lowering lower_c;

/* many.c: the same on every processor, through the cache, and without the compiler's warnings. A file that cannot be
 * lowered gets a complaint and a place in `failed`, and the others go on. */
void lower_many_c(const Words *sources, const Words *compiler_flags, const Settings *settings,
                  CompileCommands *database, Words *units, Words *failed);

typedef struct {
    const char *source;
    const Words *flags;
    void (*adjust)(Recipe *recipe, const void *context); /* or NULL */
    const void *context;
    const char *optional_flag; /* left out if the file does not compile with it; or NULL */
    bool is_uncached;
    /* What came of it: */
    const char *unit, *messages;
    bool is_lowered;
} LowerJob;

typedef LIST(LowerJob) LowerJobs;

/* What that is built on, for a caller that prints the messages itself. False after a complaint about no one file. */
bool lower_jobs(LowerJobs jobs, const Settings *settings, CompileCommands *database);

/* Flags are often pasted from a build, so those that would write its files or load the plugin twice are dropped. */
void c_add_user_flags(Words *command, const Words *flags);

Lowering lower_java;

/* The same, with what the engine needs to find facts about parameters and results. */
Lowering lower_java_to_annotate;

/* Two versions side by side. Returns the index of the first that fails, after a complaint, or -1. */
int lower_java_twice(const Words sources[2], const Words flags[2], const Settings *settings, Words units[2]);

/* The plugin reads settings by itself, so this hands it those that flags gave, as variables. */
void java_export_settings(const Settings *settings);

/* Lets javac find the classes beside the sources, unless the flags already say where to look. */
void java_add_source_path(Words *flags, const Words *sources);

#endif
