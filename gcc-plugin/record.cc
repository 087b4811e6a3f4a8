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

/* The compiler proper is told the object's name without its suffix, so a.o and a.lo look the same to it. The driver's
 * own options are in a variable. Empty when the driver links, or names the object itself. */
static std::string object_of_driver(bool &assembles) {
    const char *options = getenv("COLLECT_GCC_OPTIONS");
    char **words = buildargv(options ? options : "");
    std::string output;
    bool stops_at_assembly = false;
    for (char **word = words; *word; word++) {
        assembles |= strcmp(*word, "-c") == 0;
        stops_at_assembly |= strcmp(*word, "-S") == 0;
        if (strcmp(*word, "-o") == 0 && word[1])
            output = *++word;
    }
    freeargv(words);
    return assembles || stops_at_assembly ? output : "";
}

static bool is_among(const std::string &word, std::initializer_list<const char *> list) {
    for (const char *item : list)
        if (word == item)
            return true;
    return false;
}

/* What another compilation needs to read the source in the same way. Paths start at the project's root. */
static std::vector<std::string> flags_of_driver(const Settings *settings) {
    const char *options = getenv("COLLECT_GCC_OPTIONS");
    char **words = buildargv(options ? options : "");
    std::vector<std::string> flags;
    for (char **word = words; *word; word++) {
        std::string flag = *word;
        if (word[1] && is_among(flag, {"-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"})) {
            char *relative = settings_relative_path(settings, absolute_path(*++word).c_str());
            /* A forced header may be found on the search path. */
            flags.push_back(flag + (access(*word, F_OK) != 0 ? *word : *relative ? relative : "."));
            free(relative);
        } else if (word[1] && is_among(flag, {"-D", "-U"})) {
            flags.push_back(flag + *++word);
        } else if (flag.rfind("-std=", 0) == 0 ||
                   is_among(flag, {"-ansi", "-m32", "-pthread", "-fwrapv", "-fsigned-char", "-funsigned-char",
                                   "-fshort-enums", "-fcommon", "-fgnu89-inline", "-fms-extensions"})) {
            flags.push_back(flag);
        }
    }
    freeargv(words);
    return flags;
}

void describe_compilation(Unit &unit, const Settings *settings, const char *object) {
    bool assembles = false;
    std::string path = object ? object : object_of_driver(assembles);
    if (!path.empty()) {
        char *relative = settings_relative_path(settings, path.c_str());
        unit.output = relative;
        free(relative);
    } else if (aux_base_name) {
        path = std::string(aux_base_name) + ".o";
    }
    if (settings_text(settings, "record")) {
        unit.is_new_object = assembles && access(path.c_str(), F_OK) != 0;
        unit.includes = included_files(settings);
        unit.flags = flags_of_driver(settings);
    }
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
