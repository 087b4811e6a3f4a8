/* Which functions are observed, and where their facts and traces are kept. */
#include "engine/observe/subject.h"

#include "common/fs.h"
#include "engine/baseline/compare/comparison.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

bool function_is_observable(Driver *driver, const Unit *unit, Function *function) {
    json_object *json = json_item(json_field(unit->json, "functions"), (int)(function - unit->functions.at));
    if (function->helper && !json_flag(json, "idle"))
        return false;
    link_function(&driver->program, function);
    link_skip_if_invalid(function);
    link_skip_if_too_large(function);
    return !function->skipped;
}

/* What a test does is no fact about the product. Maven and Gradle say which classes are tests, but C has only names. */
bool file_is_traced(const char *path) {
    static const char *const FOLDERS[] = {"*/test/*", "*/tests/*", "*/testsuite/*"};
    static const char *const NAMES[] = {"test[-_.]*", "tests.*", "*[-_]test.*", "*[-_]tests.*", "*Test.*", "*Tests.*"};
    const char *from_root = arena_format("/%s", path);
    bool matches = false;
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; i++)
        matches |= fnmatch(FOLDERS[i], from_root, 0) == 0;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        matches |= fnmatch(NAMES[i], fs_base_name(path), 0) == 0;
    return *path != '/' && !strpbrk(path, "\r\n") && (!matches || strstr(from_root, "/src/main/"));
}

const char *kept_traces_path(const Settings *settings) {
    return arena_format("%s/" PROJECT_FOLDER "/kept.trace", settings_root(settings));
}

static int by_identity(const void *left, const void *right) {
    return sections_compare(left, right);
}

const Section *observed_section(SectionList sorted, const char *file, const char *symbol) {
    Section wanted = {file, symbol, .variant = "", .is_observed = true};
    return sorted.count == 0 ? NULL : bsearch(&wanted, sorted.at, (size_t)sorted.count, sizeof wanted, by_identity);
}

static void report(Driver *driver, const char *error) {
    driver->notice = driver->notice ? driver->notice : error;
}

Baseline observed_facts_load(Driver *driver) {
    Baseline baseline = {0};
    const char *error =
        settings_has_baseline(driver->settings) ? baseline_load(driver->settings, false, &baseline) : NULL;
    report(driver, error);
    return error ? (Baseline){0} : baseline;
}

const Section *observed_facts_of(Driver *driver, const Baseline *baseline, const Function *function) {
    const Section *section = observed_section(baseline->observed, relative_file(driver, function), function->symbol);
    report(driver, section ? baseline_check_section(baseline, section) : NULL);
    return section;
}
