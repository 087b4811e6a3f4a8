/* What `check` and `annotate` work on. All but Words lives in the current arena. */
#ifndef HOLDFAST_CLI_CHECK_SUBJECT_H
#define HOLDFAST_CLI_CHECK_SUBJECT_H

#include "cli/command.h"
#include "common/arena.h"

/* What the engine is to examine, and what it will not see. */
typedef struct {
    Words operands; /* a record folder, or units */
    Words failed;   /* the sources that could not be lowered */
    TextList notices;
    const char *root;        /* the resolved folder from which files are named */
    const char *engine_root; /* that from which the engine names the files of units; NULL for records */
} Subject;

/* Finds it from the arguments, and loads the settings. Complains and returns false when there is nothing to
 * examine. Either way, call subject_free. */
bool subject_find(Subject *subject, const Arguments *arguments);
void subject_free(Subject *subject);

#endif
