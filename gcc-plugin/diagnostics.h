/* What the plugin says to the user. */
#ifndef HOLDFAST_PLUGIN_DIAGNOSTICS_H
#define HOLDFAST_PLUGIN_DIAGNOSTICS_H

#include "gcc-plugin/compat.h"

namespace holdfast {

/* Keeps the first cause of trouble; later ones are usually its consequences. */
void note_trouble(const std::string &cause);
/* Prints that cause, if there was one, as the run's one line. With `strict` the compile then fails. */
void report_trouble(bool strict);

/* A warning in the compiler's format that -Werror does not turn into an error. */
void warn_mildly(location_t location, const char *text);

} // namespace holdfast

#endif
