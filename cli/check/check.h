/* The parts of `holdfast check`. All but JSON and Words lives in the current arena. */
#ifndef HOLDFAST_CLI_CHECK_CHECK_H
#define HOLDFAST_CLI_CHECK_CHECK_H

#include "cli/accesses.h"
#include "cli/check/subject.h"
#include "cli/excerpt.h"
#include "cli/report/report.h"

/* analysis.c: the results as `--format json` prints them, or NULL after a complaint. */
json_object *check_analyse(const Arguments *arguments, const Subject *subject);

/* causes.c: the summary's `open_by_cause`. */
json_object *causes_gather(json_object *functions);

/* findings.c: prints them as text. Their paths start at `root`. */
void findings_print(json_object *results, const char *root, bool shows_all);

#endif
