/* Holdfast's own lines in a compilation's output, in the shape that whoever reads that output will show. */
#ifndef HOLDFAST_JAVAC_WRAPPER_MESSAGES_H
#define HOLDFAST_JAVAC_WRAPPER_MESSAGES_H

#include <stdbool.h>

/* What went wrong, without the "holdfast:" prefix. */
void messages_notice(const char *cause, bool is_error);

/* Prints the warnings, the notice and the summary in a report that the plugin wrote. */
void messages_relay(const char *report);

/* Whether the report says that javac's errors cannot be Holdfast's doing. */
bool messages_blame_source(const char *report);

#endif
