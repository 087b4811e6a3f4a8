/* Says what a diff did not compare. A gap that could hide an edit makes the diff incomplete, and so fails it; any other
 * is only counted. */
#include "engine/baseline/coverage.h"

#include <string.h>
#include <sys/stat.h>

/* The baseline's functions that were not compared, by cause. Each is named, by itself or by its file. */
typedef struct {
    RecordTexts skipped, outdated, edited, unrecorded, gone;
} Gaps;

static bool is_newer(const struct stat *one, const struct stat *other) {
    if (one->st_mtim.tv_sec != other->st_mtim.tv_sec)
        return one->st_mtim.tv_sec > other->st_mtim.tv_sec;
    return one->st_mtim.tv_nsec > other->st_mtim.tv_nsec;
}

/* A build may well leave out a file that nobody touched. The facts file holds no digests, so as in make, times tell. */
static void add_unrecorded(const Driver *driver, const Baseline *baseline, const char *file, Gaps *gaps) {
    struct stat source;
    struct stat facts;
    if (stat(record_path_from(driver->records.root, file), &source) != 0)
        PUSH(gaps->gone, file);
    else if (stat(baseline->path, &facts) != 0 || is_newer(&source, &facts))
        PUSH(gaps->edited, file);
    else
        PUSH(gaps->unrecorded, file);
}

/* An output that the section names, and whose record was not brought up to date with the others. Else NULL. */
static const char *outdated_output(const RecordSet *records, const Section *section) {
    EACH(entry, records->entries) {
        if (entry->state == RECORD_OUTDATED && strcmp(entry->file, section->file) == 0 &&
            (strcmp(section->variant, entry->output) == 0 || names_include(section->outputs, entry->output)))
            return entry->output;
    }
    return NULL;
}

static Gaps gaps_of(const Driver *driver, const Baseline *baseline, const Coverage *sections) {
    Gaps gaps = {0};
    for (int i = 0; i < baseline->sections.count; i++) {
        const Section *section = &baseline->sections.at[i];
        const char *outdated = outdated_output(&driver->records, section);
        if (outdated)
            PUSH(gaps.outdated, outdated);
        else if (sections[i].skipped && !sections[i].is_compared)
            PUSH(gaps.skipped, arena_format("%s:%s (%s)", section->file, section->symbol, sections[i].skipped));
        else if (!sections[i].is_found && !sections[i].is_expected)
            add_unrecorded(driver, baseline, section->file, &gaps);
    }
    return gaps;
}

static void add_notice(json_object *answer, const char *notice, bool is_failure) {
    if (!notice)
        return;
    json_object_array_add(json_field(answer, "notices"), json_object_new_string(notice));
    if (is_failure)
        json_set_flag(answer, "complete", false);
}

static const char *why_nothing_was_compared(const Baseline *baseline, json_object *summary) {
    for (FactStatus status = FACT_BROKEN; status <= FACT_KEPT; status++) {
        bool is_comparison = status != FACT_UNMATCHED && status != FACT_GAINED;
        if (is_comparison && json_int(json_field(summary, FACT_STATUS_NAMES[status]), 0) > 0)
            return NULL;
    }
    EACH(section, baseline->sections) {
        if (section_facts(section).count > 0)
            return arena_format("nothing was compared: no fact of %s matches these records", baseline->path);
    }
    return arena_format("nothing was compared: %s holds no facts; holdfast accept writes them", baseline->path);
}

void coverage_add_to_answer(Driver *driver, const Baseline *baseline, const Coverage *sections, json_object *answer) {
    Gaps gaps = gaps_of(driver, baseline, sections);
    const struct {
        RecordTexts names;
        bool is_failure;
        const char *cause, *remedy;
    } causes[] = {
        {gaps.skipped, true, "were skipped by the build", "; build them too, or delete their facts"},
        {gaps.outdated, true, "belong to outputs whose record is stale", "; build those, or accept with --prune"},
        {gaps.edited, true, "are in files that have no record here and are newer than the baseline",
         "; record a build of those"},
        {gaps.unrecorded, settings_flag(driver->settings, "strict"), "are in files that have no record here", ""},
        {gaps.gone, false, "are in files that are gone", "; accept with --prune drops them"},
    };
    json_set_flag(answer, "complete", true);
    json_set_array(answer, "notices");
    add_notice(answer, record_set_doubt(&driver->records), true);
    int not_compared = 0;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        not_compared += causes[i].names.count;
        if (causes[i].names.count > 0)
            add_notice(answer,
                       arena_format("%d of the baseline's %d functions %s: %s%s", causes[i].names.count,
                                    baseline->sections.count, causes[i].cause, names_in_brief(causes[i].names),
                                    causes[i].remedy),
                       causes[i].is_failure);
    }
    json_set_int(answer, "not_compared", not_compared);
    add_notice(answer, why_nothing_was_compared(baseline, json_field(answer, "summary")), true);
    add_notice(answer, driver_notice(driver), false);
}
