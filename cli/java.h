/* What the commands share about Java. */
#ifndef HOLDFAST_CLI_JAVA_H
#define HOLDFAST_CLI_JAVA_H

#include "cli/prove.h"

#include <json-c/json.h>

#define JAVAC_WRAPPER_FILE "bin/holdfast-javac"
#define JAVAC_PLUGIN_FILE "lib/holdfast/holdfast-javac.jar"
#define GRADLE_INIT_FILE "lib/holdfast/holdfast.init.gradle"

Lowering lower_java;

/* The same, with what the engine needs to find facts about parameters and results. */
Lowering lower_java_to_annotate;

/* The plugin reads settings by itself, so this hands it those that flags gave, as variables. */
void java_export_settings(const Settings *settings);

/* Lets javac find the classes beside the sources, unless the flags already say where to look. */
void java_add_source_path(Words *flags, const Words *sources);

/* The engine's name for the one Java method called NAME or CLASS.NAME in the units, else `name` itself. Malloc'd. */
char *java_entry_symbol(const Words *units, const char *name);

/* Whether a Java obligation is unknown, so that a second look that assumes an unshared heap could help. */
bool java_has_open_obligations(json_object *results);

/* Takes from the results under that assumption what holds without it, a refutation, and notes what holds with it. */
void java_merge_unshared(json_object *results, json_object *unshared);

/* Says in results that were all found under that assumption that they were. */
void java_note_assumption(json_object *results);

#endif
