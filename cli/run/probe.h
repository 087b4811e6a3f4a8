/* To learn what the compiler can do, a configure step compiles small programs. They are not the project's code. */
#ifndef HOLDFAST_CLI_RUN_PROBE_H
#define HOLDFAST_CLI_RUN_PROBE_H

#include <stdbool.h>

/* Whether a resolved path is where Autoconf, CMake or Meson keeps such a program. */
bool probe_has_path(const char *path);

#endif
