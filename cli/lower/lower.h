/* From source files to units of the IR, through each language's front end, for the commands that build nothing. */
#ifndef HOLDFAST_CLI_LOWER_LOWER_H
#define HOLDFAST_CLI_LOWER_LOWER_H

#include "cli/words.h"
#include "common/settings.h"

#define JAVAC_WRAPPER_FILE "bin/holdfast-javac"

/* Writes units to scratch files and adds their paths to `units`. Returns false after a complaint. */
typedef bool Lowering(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units);

Lowering lower_c;

/* Flags are often pasted from a build, so those that would write its files or load the plugin twice are dropped. */
void c_add_user_flags(Words *command, const Words *flags);

Lowering lower_java;

/* The same, with what the engine needs to find facts about parameters and results. */
Lowering lower_java_to_annotate;

/* The plugin reads settings by itself, so this hands it those that flags gave, as variables. */
void java_export_settings(const Settings *settings);

/* Lets javac find the classes beside the sources, unless the flags already say where to look. */
void java_add_source_path(Words *flags, const Words *sources);

#endif
