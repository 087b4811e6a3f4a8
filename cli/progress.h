/* A line on standard error that says how far the work is. It is shown only on a terminal, and leaves no trace. */
#ifndef HOLDFAST_CLI_PROGRESS_H
#define HOLDFAST_CLI_PROGRESS_H

#include <stdbool.h>

bool progress_is_shown(void);
void progress_show(int done, int total, const char *text);

/* Call this before printing anything else. */
void progress_clear(void);

#endif
