/* What only the plugin can tell a record: what the compilation reads and writes, and which checks it left out. */
#ifndef HOLDFAST_PLUGIN_RECORD_H
#define HOLDFAST_PLUGIN_RECORD_H

#include "common/settings.h"
#include "gcc-plugin/inject/plan.h"

namespace holdfast {

/* `object` overrides the command line's, and may be null. */
void describe_compilation(Unit &unit, const Settings *settings, const char *object);

/* These correct the plan's record, if it has one. */
void record_left_out(const Plan &plan);
void record_no_checks(const Plan &plan, const char *reason);

} // namespace holdfast

#endif
