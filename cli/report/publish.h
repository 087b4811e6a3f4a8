/* The formats that `report`, `diff` and `check` share: SARIF and HTML. */
#ifndef HOLDFAST_CLI_REPORT_PUBLISH_H
#define HOLDFAST_CLI_REPORT_PUBLISH_H

#include "cli/command.h"

bool publish_has_format(const char *format);

/* Prints the build whose record folder is the first operand, in the format of --format. The settings are loaded.
 * `changes` is the JSON of `diff`, or NULL. */
Status publish(const Arguments *arguments, json_object *changes);

/* Prints the results of `check` so. They are of the sources as they are now. */
void publish_findings(const Arguments *arguments, json_object *results, const char *root);

/* The same for the answer of `diff --base`. */
void publish_changes(const char *format, json_object *changes, const char *root);

#endif
