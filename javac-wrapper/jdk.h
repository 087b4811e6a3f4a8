/* Which javac to run, and the flags that load Holdfast's plugin into it. */
#ifndef HOLDFAST_JAVAC_WRAPPER_JDK_H
#define HOLDFAST_JAVAC_WRAPPER_JDK_H

#include "common/settings.h"

/* The javac setting, else the one in JAVA_HOME, else the one on PATH. Malloc'd; NULL when there is none. */
char *jdk_find_javac(const Settings *settings);

/* NULL when the plugin can be expected to load into `javac`, else a malloc'd line on why not. */
char *jdk_obstacle(const char *javac);

/* An argv that runs `javac` with the plugin and then `arguments`. `options` are the plugin's, as names and values in
 * turn. Both lists end with NULL. The result lives until exit. */
const char *const *jdk_command_with_plugin(const char *javac, const char *const *options, char *const *arguments);
const char *const *jdk_plain_command(const char *javac, char *const *arguments);

#endif
