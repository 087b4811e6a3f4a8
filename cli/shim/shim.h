/* holdfast-shim stands in for cc1, lto1, javac and gradle during `holdfast run`, through links with their names. */
#ifndef HOLDFAST_CLI_SHIM_SHIM_H
#define HOLDFAST_CLI_SHIM_SHIM_H

#include "cli/words.h"

/* Has a folder of links for each tool: gcc, javac and gradle. */
#define SHIM_FOLDER "lib/holdfast/shims"

/* Set by `holdfast run`. A build may have kept a shim's path, as CMake does with javac's; without this variable the
 * shim is the plain tool. */
#define SHIMS_ARE_ON "HOLDFAST_WRAPPER_SHIMS"

/* gcc.c: makes the command that stands for GCC's `program`. False after a complaint. */
bool gcc_command(const char *program, char **arguments, Words *command);

/* gradle.c: adds the option that loads Holdfast's init script, unless Gradle's `arguments` have it. */
void gradle_add_init_script(Words *command, char *const *arguments);

#endif
