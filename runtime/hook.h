/* The one function through which the handler that the plugin puts into each object reaches libholdfast. Objects refer
 * to it weakly and outlive versions of the library, so neither its name nor its meaning may change. */
#ifndef HOLDFAST_RUNTIME_HOOK_H
#define HOLDFAST_RUNTIME_HOOK_H

#define HOLDFAST_HOOK_NAME "holdfast_report_failure"

enum { HOLDFAST_HOOK_ABORT = 'a', HOLDFAST_HOOK_LOG = 'l', HOLDFAST_HOOK_TRAP = 't' };

#ifndef __cplusplus
/* Reports `line`, the whole message with its newline, and returns the action that the caller is to take. */
__attribute__((visibility("default"))) int holdfast_report_failure(const char *line, int action);
#endif

#endif
