/* Collects a source file's functions into a unit. */
#ifndef HOLDFAST_PLUGIN_UNIT_H
#define HOLDFAST_PLUGIN_UNIT_H

#include "common/settings.h"
#include "gcc-plugin/ir.h"

namespace holdfast {

const char *const SKIP_ATTRIBUTE = "holdfast_skip";

/* Without `keep_all`, the unit has only the functions with loops or obligations, and those that they call. */
Unit collect_unit(const Settings *settings, bool keep_all);

} // namespace holdfast

#endif
