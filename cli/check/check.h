/* The parts of `holdfast check`. All but JSON and Words lives in the current arena. */
#ifndef HOLDFAST_CLI_CHECK_CHECK_H
#define HOLDFAST_CLI_CHECK_CHECK_H

#include "cli/accesses.h"
#include "cli/excerpt.h"
#include "cli/report/report.h"

/* What the engine is to examine, and what it will not see. */
typedef struct {
    Words operands; /* a record folder, or units */
    Words failed;   /* the sources that could not be lowered */
    TextList notices;
    const char *root;        /* the resolved folder from which files are named */
    const char *engine_root; /* that from which the engine names the files of units; NULL for records */
} Subject;

/* subject.c: finds it from the arguments, and loads the settings. Complains and returns false when there is nothing to
 * examine. Either way, call subject_free. */
bool subject_find(Subject *subject, const Arguments *arguments);
void subject_free(Subject *subject);

/* analysis.c: the results as `--format json` prints them, or NULL after a complaint. */
json_object *check_analyse(const Arguments *arguments, const Subject *subject);

/* causes.c: the summary's `open_by_cause`. */
json_object *causes_gather(json_object *functions);

/* findings.c: prints them as text. Their paths start at `root`. */
void findings_print(json_object *results, const char *root, bool shows_all);

#endif
