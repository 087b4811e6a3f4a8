/* Which C compiler to run, and the flags that load the plugin into it. */
#ifndef HOLDFAST_CLI_COMPILER_H
#define HOLDFAST_CLI_COMPILER_H

#include "cli/words.h"
#include "common/settings.h"

#define PLUGIN_FILE "lib/holdfast/holdfast.so"
#define PLUGIN_ARGUMENT "-fplugin-arg-holdfast-"

/* The command in an environment variable; empty when that is unset or names holdfast-cc itself. */
Words compiler_from_variable(const char *variable);

/* The first gcc on PATH that is not a link to holdfast-cc. */
Words compiler_on_path(void);

/* What a build started here would run: HOLDFAST_CC, else CC, else gcc. */
Words compiler_at_hand(void);

/* The malloc'd name of the machine that the compiler makes code for. */
char *compiler_target(const Words *compiler);

/* The compiler's malloc'd make and version, as in "GCC 11.3.0" or "Clang 14.0.6"; or NULL if it does not tell. */
char *compiler_release(const Words *compiler);

/* Adds -fplugin, and a plugin argument for each setting that a flag gave. The plugin reads the others itself. */
void compiler_add_plugin(Words *command, const char *plugin, const Settings *settings);
void compiler_add_digest(Words *command, const Settings *settings);

/* Adds PREFIXname=value for each setting that a flag gave. */
void add_flag_settings(Words *command, const Settings *settings, const char *prefix);

#endif
