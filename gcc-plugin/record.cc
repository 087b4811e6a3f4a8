/* The plugin's share in a record. The engine writes the rest. */
#include "gcc-plugin/record.h"

#include "common/record_amend.h"
#include "gcc-plugin/diagnostics.h"

namespace holdfast {

static bool is_in_project(const Settings *settings, const std::string &path) {
    char *relative = settings_relative_path(settings, path.c_str());
    bool is_inside = !IS_ABSOLUTE_PATH(relative);
    free(relative);
    return is_inside;
}

/* The line table also has the headers of a precompiled header, and those that preprocessed text names in its markers.
 * The system's own headers differ from one machine to the next, and would make every moved record look stale. */
static std::vector<std::string> included_files(const Settings *settings) {
    std::set<std::string> seen;
    std::vector<std::string> paths;
    for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
        const line_map_ordinary *map = LINEMAPS_ORDINARY_MAP_AT(line_table, i);
        const char *name = ORDINARY_MAP_FILE_NAME(map);
        if (!name || name[0] == '<' || !seen.insert(name).second)
            continue;
        std::string path = absolute_path(name);
        if (!LINEMAP_SYSP(map) || is_in_project(settings, path))
            paths.push_back(path);
    }
    return paths;
}

void describe_for_record(Unit &unit, const Settings *settings) {
    unit.includes = included_files(settings);
}

static void note_unless_amended(bool is_amended, const Plan &plan) {
    if (!is_amended)
        note_trouble("cannot update the record " + plan.record + ": " + xstrerror(errno));
}

void record_left_out(const Plan &plan) {
    if (plan.record.empty() || plan.left_out.empty())
        return;
    json_object *reasons = json_object_new_object();
    for (const auto &check : plan.left_out)
        json_object_object_add(reasons, check.first.c_str(), json_object_new_string(check.second));
    note_unless_amended(record_leave_out(plan.record.c_str(), reasons), plan);
    json_object_put(reasons);
}

void record_no_checks(const Plan &plan, const char *reason) {
    if (!plan.record.empty())
        note_unless_amended(record_leave_out_all(plan.record.c_str(), reason), plan);
}

} // namespace holdfast
