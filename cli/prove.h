/* The step of `holdfast prove` that differs by language: from source files to IR units. */
#ifndef HOLDFAST_CLI_PROVE_H
#define HOLDFAST_CLI_PROVE_H

#include "cli/words.h"
#include "common/settings.h"

/* Writes units to scratch files and adds their paths to `units`. Returns false after a complaint. */
typedef bool Lowering(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units);

Lowering lower_c;

/* Flags are often pasted from a build, so those that would write its files or load the plugin twice are dropped. */
void c_add_user_flags(Words *command, const Words *flags);

/* A copy gets the flags of its original, and finds the headers that lie beside that. */
bool lower_c_copy(const char *copy, const char *original, const Words *compiler_flags, const Settings *settings,
                  Words *units);

#endif
