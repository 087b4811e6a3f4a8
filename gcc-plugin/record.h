/* What only the plugin can tell a record: what the compilation read, and which checks it left out. */
#ifndef HOLDFAST_PLUGIN_RECORD_H
#define HOLDFAST_PLUGIN_RECORD_H

#include "common/settings.h"
#include "gcc-plugin/inject/plan.h"

namespace holdfast {

void describe_for_record(Unit &unit, const Settings *settings);

/* These correct the plan's record, if it has one. */
void record_left_out(const Plan &plan);
void record_no_checks(const Plan &plan, const char *reason);

} // namespace holdfast

#endif
