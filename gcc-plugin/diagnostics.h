/* What the plugin says to the user. */
#ifndef HOLDFAST_PLUGIN_DIAGNOSTICS_H
#define HOLDFAST_PLUGIN_DIAGNOSTICS_H

#include "gcc-plugin/compat.h"

namespace holdfast {

/* Keeps the first cause of trouble; later ones are usually its consequences. */
void note_trouble(const std::string &cause);
/* The same, for trouble that leaves the file with no check at all. */
void note_failure(const std::string &cause);
/* Prints that cause and what comes of it, as the run's one line. */
void print_trouble(bool strict);
/* Does so if there was any trouble. With `strict` the compile then fails. */
void report_trouble(bool strict);

/* A warning in the compiler's format that -Werror does not turn into an error. */
void warn_mildly(location_t location, const char *text);

} // namespace holdfast

#endif
