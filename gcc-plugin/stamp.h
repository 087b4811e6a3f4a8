/* Lets ccache see what Holdfast depends on, when the plugin was loaded by a flag alone. */
#ifndef HOLDFAST_PLUGIN_STAMP_H
#define HOLDFAST_PLUGIN_STAMP_H

#include "gcc-plugin/compat.h"

#include <plugin.h>

namespace holdfast {

/* When ccache is running the preprocessor, has the stamp added to the end of its output. */
void stamp_if_under_ccache(const plugin_name_args *plugin);

} // namespace holdfast

#endif
