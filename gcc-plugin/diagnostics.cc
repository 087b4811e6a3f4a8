/* What the plugin says to the user: one line when something went wrong, and warnings that never break a build. */
#include "gcc-plugin/diagnostics.h"

namespace holdfast {

static std::string first_cause;
static bool has_no_checks;

void note_trouble(const std::string &cause) {
    if (first_cause.empty())
        first_cause = cause.substr(0, cause.find('\n'));
}

void note_failure(const std::string &cause) {
    note_trouble(cause);
    has_no_checks = true;
}

void print_trouble(bool strict) {
    const char *consequence = has_no_checks && !strict ? "; compiling without checks" : "";
    fprintf(stderr, "holdfast: %s%s\n", first_cause.c_str(), consequence);
}

void report_trouble(bool strict) {
    if (first_cause.empty())
        return;
    print_trouble(strict);
    if (strict)
        error_at(UNKNOWN_LOCATION, "stopping, because Holdfast is set to %qs", "strict");
}

void warn_mildly(location_t location, const char *text) {
    bool were_errors = set_warnings_are_errors(false);
    /* GCC would hide a warning inside a system header's macro, such as assert. Preprocessed text, which is what a
     * distcc worker gets, has no point of expansion and marks the macro's tokens as the system's. */
    bool did_warn = warns_in_system_headers();
    warns_in_system_headers() = true;
    warning_at(expansion_point_location(location), 0, "%s", text);
    warns_in_system_headers() = did_warn;
    set_warnings_are_errors(were_errors);
}

} // namespace holdfast
