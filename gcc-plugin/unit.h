/* Collects a source file's functions into a unit. */
#ifndef HOLDFAST_PLUGIN_UNIT_H
#define HOLDFAST_PLUGIN_UNIT_H

#include "common/settings.h"
#include "gcc-plugin/ir.h"

namespace holdfast {

const char *const SKIP_ATTRIBUTE = "holdfast_skip";

/* For a plain build, the unit has only the functions with loops or obligations, and those that they call. */
Unit collect_unit(const Settings *settings, Purpose purpose);

} // namespace holdfast

#endif
