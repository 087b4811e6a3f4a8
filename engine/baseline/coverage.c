/* Says what a diff did not compare. A gap that could hide an edit makes the diff incomplete, and so fails it; any other
 * is only counted. */
#include "engine/baseline/coverage.h"

#include "common/file_tree.h"
#include "common/fs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The baseline's functions that were not compared, by cause. Each is named, by itself or by its file. */
typedef struct {
    RecordTexts skipped, outdated, edited, moved, unrecorded, gone, left_header;
    FilePaths project_files; /* listed when first needed */
} Gaps;

static bool is_later(struct timespec one, struct timespec other) {
    return one.tv_sec != other.tv_sec ? one.tv_sec > other.tv_sec : one.tv_nsec > other.tv_nsec;
}

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/* A Java symbol also has a class and parameters. */
static const char *plain_name(const Section *section) {
    const char *name = arena_format("%.*s", (int)strcspn(section->symbol, "("), section->symbol);
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

static bool mentions_function(const char *path, const Section *section) {
    const char *name = plain_name(section);
    char *text = *name ? fs_read_file(path, NULL) : NULL;
    bool mentions = false;
    for (const char *at = text; at && !mentions && (at = strstr(at, name)); at++)
        mentions = (at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]);
    free(text);
    return mentions;
}

static bool was_read_by_the_build(const RecordSet *records, const char *file) {
    EACH(entry, records->entries) {
        EACH(source, entry->sources) {
            if (record_entry_counts(entry) && strcmp(source->file, file) == 0)
                return true;
        }
    }
    return false;
}

static bool is_header_of_the_build(const RecordSet *records, const char *file) {
    /* A Java file is also read for its constants, which says nothing of its methods. */
    return !fs_has_suffix(file, ".java") && was_read_by_the_build(records, file);
}

static const RecordEntry *deleted_entry(const RecordSet *records, const char *file) {
    EACH(entry, records->entries) {
        if (entry->state == RECORD_DELETED && strcmp(entry->file, file) == 0)
            return entry;
    }
    return NULL;
}

/* A source that was renamed since the build looks deleted. This finds a file of its kind that the build has not seen,
 * that was written or renamed since, and that names the function. Else NULL. */
static const char *new_home(const RecordSet *records, const Section *section, Gaps *gaps) {
    const RecordEntry *entry = deleted_entry(records, section->file);
    const char *suffix = strrchr(fs_base_name(section->file), '.');
    if (!entry || !suffix)
        return NULL;
    if (gaps->project_files.count == 0)
        gaps->project_files = file_tree_list(records->root, SKIP_HIDDEN_FOLDERS);
    EACH(path, gaps->project_files) {
        const char *file = fs_below(records->root, *path);
        struct stat status;
        if (file && fs_has_suffix(file, suffix) && stat(*path, &status) == 0 &&
            !is_later(entry->written, status.st_ctim) && !was_read_by_the_build(records, file) &&
            mentions_function(*path, section))
            return file;
    }
    return NULL;
}

/* A file with no record is harmless if the build merely left it out, but could hide a bug if it was edited. The facts
 * file holds no digests, so a source counts as edited when it is newer than that file. */
static void add_unrecorded(const RecordSet *records, const Baseline *baseline, const Section *section, Gaps *gaps) {
    const char *path = record_path_from(records->root, section->file);
    struct stat source;
    struct stat facts;
    if (stat(path, &source) != 0) {
        const char *home = new_home(records, section, gaps);
        if (home)
            PUSH(gaps->moved, home);
        else
            PUSH(gaps->gone, section->file);
    } else if (is_header_of_the_build(records, section->file) && !mentions_function(path, section)) {
        PUSH(gaps->left_header, arena_format("%s:%s", section->file, section->symbol));
    } else if (stat(baseline->path, &facts) != 0 || is_later(source.st_mtim, facts.st_mtim)) {
        PUSH(gaps->edited, section->file);
    } else {
        PUSH(gaps->unrecorded, section->file);
    }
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
            add_unrecorded(&driver->records, baseline, section, &gaps);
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
         "; record a build of those, or after a full build accept with --prune"},
        {gaps.moved, true, "seem to have moved to files that have no record here", "; record a build of those"},
        {gaps.unrecorded, settings_flag(driver->settings, "strict"), "are in files that have no record here", ""},
        {gaps.gone, false, "are in files that are gone", "; accept with --prune drops them"},
        {gaps.left_header, false, "have left their header", "; accept with --prune drops them"},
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
