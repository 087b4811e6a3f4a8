/* The engine writes a record before its front end has injected anything, so the record says that every planned check is
 * compiled in. A front end that leaves some out corrects it here. On false, the cause is in errno. */
#ifndef HOLDFAST_COMMON_RECORD_AMEND_H
#define HOLDFAST_COMMON_RECORD_AMEND_H

#include <json-c/json.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `reasons` maps the `result` of each such check, which the plan gives, to why it was left out. */
bool record_leave_out(const char *path, json_object *reasons);
bool record_leave_out_all(const char *path, const char *reason);

/* Says that the record is of a test, which only its front end's build tool knows. */
bool record_mark_as_test(const char *path);

#ifdef __cplusplus
}
#endif

#endif
