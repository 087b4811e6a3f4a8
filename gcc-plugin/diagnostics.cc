/* What the plugin says to the user: one line when something went wrong, and warnings that never break a build. */
#include "gcc-plugin/diagnostics.h"

namespace holdfast {

static std::string first_cause;

void note_trouble(const std::string &cause) {
    if (first_cause.empty())
        first_cause = cause.substr(0, cause.find('\n'));
}

void report_trouble(bool strict) {
    if (first_cause.empty())
        return;
    fprintf(stderr, "holdfast: %s\n", first_cause.c_str());
    if (strict)
        error_at(UNKNOWN_LOCATION, "stopping, because Holdfast is set to %qs", "strict");
}

void warn_mildly(location_t location, const char *text) {
    bool were_errors = set_warnings_are_errors(false);
    /* GCC would hide a warning inside a system header's macro, such as assert. */
    warning_at(expansion_point_location(location), 0, "%s", text);
    set_warnings_are_errors(were_errors);
}

} // namespace holdfast
