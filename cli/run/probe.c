/* Knows the probes of the common configure steps by their paths. */
#include "cli/run/probe.h"

#include <fnmatch.h>
#include <stddef.h>

bool probe_has_path(const char *path) {
    static const char *const patterns[] = {
        "*/conftest.c",
        "*/CMakeFiles/CMakeScratch/*",
        "*/CMakeFiles/CMakeTmp/*",
        "*/CMakeFiles/_CMakeLTOTest-*",
        "*/CMakeFiles/[0-9]*.[0-9]*/CompilerId*",
        "*/CMakeFiles/[0-9]*.[0-9]*/CMakeDetermine*",
        "*/Modules/CMakeCCompilerABI.c",
        "*/meson-private/*",
        NULL,
    };
    for (const char *const *pattern = patterns; *pattern; pattern++) {
        if (fnmatch(*pattern, path, 0) == 0)
            return true;
    }
    return false;
}
