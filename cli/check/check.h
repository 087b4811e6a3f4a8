/* The parts of `holdfast check`. All but JSON and Words lives in the current arena. */
#ifndef HOLDFAST_CLI_CHECK_CHECK_H
#define HOLDFAST_CLI_CHECK_CHECK_H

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

/* accesses.c: the summary's `accesses`; and as "9 accesses: 56% proved, …", or NULL when there are none. */
json_object *accesses_count(json_object *functions);
const char *accesses_text(json_object *counts);

/* causes.c: the summary's `open_by_cause`. */
json_object *causes_gather(json_object *functions);

/* findings.c: prints them as text. Their paths start at `root`. */
void findings_print(json_object *results, const char *root, bool shows_all);

/* excerpt.c. A column counts bytes from 1, and is 0 when it is not known; `expr` may be NULL. */
void excerpt_print(const char *text, int line, int column, const char *expr);
/* The assert on a line of source, as it is written. */
const char *excerpt_of_assert(const char *text, int column);

#endif
