/* holdfast accept: writes the facts of a recorded build into the baseline. It replaces only what the records speak for,
 * so a partial build loses nothing. */
#include "engine/baseline/baseline.h"
#include "engine/baseline/compare/comparison.h"

#include "common/fs.h"
#include "common/record_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *file, *output;
    int parts; /* how many records one compilation of the file makes */
} Compilation;

/* What the records say of an old section. */
typedef struct {
    bool is_replaced;
    bool is_held;  /* its function was skipped, so nothing can replace it */
    bool is_moved; /* its function is in another file now */
} Fate;

typedef struct {
    Driver *driver;
    const BaselineRequest *request;
    Baseline old;
    SectionList fresh; /* each with its output as its variant */
    LIST(Compilation) compilations;
    Fate *fates;     /* of each old section */
    bool *was_named; /* for each function that the request names */
} Acceptance;

/* A name may be written with its file, and a Java method without its class or parameters. */
static bool is_called(const char *wanted, const char *file, const char *symbol, const char *name) {
    size_t length = strlen(file);
    if (strncmp(wanted, file, length) == 0 && wanted[length] == ':')
        wanted += length + 1;
    const char *last_part = strrchr(name, '.');
    return strcmp(wanted, symbol) == 0 || strcmp(wanted, name) == 0 ||
           (last_part && strcmp(wanted, last_part + 1) == 0);
}

static bool is_wanted(Acceptance *acceptance, const char *file, const char *symbol, const char *name) {
    bool is_named = false;
    for (int i = 0; i < acceptance->request->functions.count; i++) {
        bool matches = is_called(acceptance->request->functions.at[i], file, symbol, name);
        acceptance->was_named[i] |= matches;
        is_named |= matches;
    }
    return is_named || acceptance->request->functions.count == 0;
}

static void note_old_sections(Acceptance *acceptance, const Compiled *compiled, const Pair *pair) {
    for (int i = 0; i < acceptance->old.sections.count; i++) {
        const Section *old = &acceptance->old.sections.at[i];
        bool is_own = section_speaks_for(old, pair->file, compiled->unit->output) &&
                      strcmp(old->symbol, pair->function->symbol) == 0;
        bool is_same_file = strcmp(old->file, pair->file) == 0;
        bool is_renamed = old == pair->section && is_same_file && strcmp(old->symbol, pair->function->symbol) != 0;
        if (pair->function->skipped)
            acceptance->fates[i].is_held |= is_own;
        else
            acceptance->fates[i].is_replaced |= is_own || is_renamed;
        acceptance->fates[i].is_moved |= old == pair->section && !is_same_file;
    }
}

/* Sections outlive their record, so they go through text into the outer arena. */
static void keep_section(Acceptance *acceptance, Section section, const char *output, Arena *lasting) {
    section.variant = output;
    const char *text = baseline_text((SectionList){&section, 1, 1});
    Arena *own = arena_switch(lasting);
    if (section_parse(text, &section))
        PUSH(acceptance->fresh, section);
    arena_switch(own);
}

static const char *accept_compiled(Acceptance *acceptance, Compiled *compiled, Arena *lasting) {
    compiled_pair(compiled, &acceptance->old);
    EACH(pair, compiled->pairs) {
        if (!is_wanted(acceptance, pair->file, pair->function->symbol, pair->function->name))
            continue;
        if (strpbrk(arena_format("%s%s%s", pair->file, pair->function->symbol, compiled->unit->output), "\r\n"))
            return "a facts file cannot hold a path or a name with a line break";
        note_old_sections(acceptance, compiled, pair);
        Section section = pair->function->skipped ? (Section){0} : pair_derive(compiled, pair, NULL);
        if (section_facts(&section).count > 0)
            keep_section(acceptance, section, compiled->unit->output, lasting);
    }
    Arena *own = arena_switch(lasting);
    int parts = json_count(json_field(compiled->unit->json, "parts"));
    PUSH(acceptance->compilations, ((Compilation){arena_format("%s", compiled->unit->file),
                                                  arena_format("%s", compiled->unit->output), parts > 0 ? parts : 1}));
    arena_switch(own);
    return NULL;
}

static const char *accept_record(Acceptance *acceptance, const char *path) {
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Compiled compiled;
    json_object *record;
    const char *error = record_open(&compiled, acceptance->driver, path, &record);
    error = error ? error : accept_compiled(acceptance, &compiled, outer);
    arena_switch(outer);
    error = error ? arena_format("%s", error) : solver_failure(acceptance->driver);
    json_object_put(record);
    arena_free(arena);
    return error;
}

/* How many of a file's compilations have a record for each of their parts. */
static int compilations_of(const Acceptance *acceptance, const char *file) {
    int records = 0;
    int parts = 1;
    EACH(compilation, acceptance->compilations) {
        if (strcmp(compilation->file, file) == 0) {
            records++;
            parts = compilation->parts;
        }
    }
    return records / parts;
}

/* Whether the records show all the code that the section could have come from. */
static bool is_fully_recorded(const Acceptance *acceptance, const Section *old) {
    bool has_record = false;
    int outputs_seen = 0;
    EACH(compilation, acceptance->compilations) {
        has_record |= section_speaks_for(old, compilation->file, compilation->output);
        outputs_seen += names_include(old->outputs, compilation->output);
    }
    bool is_partial = outputs_seen > 0 && outputs_seen < old->outputs.count;
    return has_record && !is_partial && compilations_of(acceptance, old->file) > 0;
}

static bool stays(Acceptance *acceptance, const Section *old, Fate fate) {
    if (fate.is_replaced || fate.is_held)
        return !fate.is_replaced;
    bool may_go = is_fully_recorded(acceptance, old) || acceptance->request->prunes ||
                  (fate.is_moved && source_is_gone(acceptance->driver->settings, old->file));
    return !may_go || !is_wanted(acceptance, old->file, old->symbol, old->symbol);
}

static bool same_function(const Section *x, const Section *y) {
    return strcmp(x->file, y->file) == 0 && strcmp(x->symbol, y->symbol) == 0;
}

/* A section that stood for several outputs goes on standing for those that have no record now. With none of them
 * recorded, the build has only moved. */
static void add_unrecorded(SectionList *variants, const Section *old) {
    NameList recorded = {0};
    bool has_moved = true;
    EACH(variant, *variants) {
        PUSH(recorded, variant->variant);
        has_moved &= !names_include(old->outputs, variant->variant);
    }
    for (int i = 0; i < old->outputs.count && !has_moved; i++) {
        Section copy = *old;
        copy.variant = old->outputs.at[i];
        copy.outputs = (NameList){0};
        if (!names_include(recorded, copy.variant))
            PUSH(*variants, copy);
    }
}

/* Adds one function's fresh sections: as one, if every compilation of its file that is known gives the same facts. */
static void add_function(const Acceptance *acceptance, SectionList kept, SectionList fresh, SectionList *all) {
    SectionList variants = {0};
    EACH(section, fresh) {
        if (section == fresh.at || sections_compare(section - 1, section) != 0)
            PUSH(variants, *section);
    }
    bool is_single = fresh.count >= compilations_of(acceptance, fresh.at[0].file);
    EACH(old, acceptance->old.sections) {
        if (!same_function(old, fresh.at) || acceptance->request->prunes)
            continue;
        is_single &= !*old->variant || variants.count > 1;
        add_unrecorded(&variants, old);
    }
    EACH(old, kept)
        is_single &= !same_function(old, fresh.at);
    EACH(variant, variants)
        is_single = is_single && strcmp(section_text(variant), section_text(fresh.at)) == 0;
    sections_sort(variants);
    Section single = fresh.at[0];
    single.variant = "";
    EACH(variant, variants) {
        if (!is_single)
            PUSH(*all, *variant);
        else if (variants.count > 1)
            PUSH(single.outputs, variant->variant);
    }
    if (is_single)
        PUSH(*all, single);
}

static SectionList merged_sections(Acceptance *acceptance) {
    SectionList kept = {0};
    for (int i = 0; i < acceptance->old.sections.count; i++) {
        if (stays(acceptance, &acceptance->old.sections.at[i], acceptance->fates[i]))
            PUSH(kept, acceptance->old.sections.at[i]);
    }
    SectionList all = {arena_copy(NULL, kept.at, sizeof(Section) * (size_t)kept.count), kept.count, kept.count};
    SectionList fresh = acceptance->fresh;
    sections_sort(fresh);
    for (int first = 0, end = 1; first < fresh.count; first = end++) {
        while (end < fresh.count && same_function(&fresh.at[first], &fresh.at[end]))
            end++;
        add_function(acceptance, kept, (SectionList){fresh.at + first, end - first, 0}, &all);
    }
    return all;
}

static json_object *write_baseline(Acceptance *acceptance, SectionList sections, const char **error) {
    const char *path = acceptance->old.path;
    const char *text = baseline_text(sections);
    char *target = fs_resolve(path);
    bool is_written = fs_write_atomically(target, text, strlen(text));
    *error = is_written ? NULL : arena_format("cannot write %s: %s", path, strerror(errno));
    free(target);
    int facts = 0;
    EACH(section, sections)
        facts += section_facts(section).count;
    json_object *answer = is_written ? json_object_new_object() : NULL;
    if (answer) {
        json_set_text(answer, "path", path);
        json_set_int(answer, "functions", sections.count);
        json_set_int(answer, "facts", facts);
        json_object *notices = json_set_array(answer, "notices");
        if (driver_notice(acceptance->driver))
            json_object_array_add(notices, json_object_new_string(driver_notice(acceptance->driver)));
    }
    return answer;
}

json_object *baseline_accept(Driver *driver, const BaselineRequest *request, const char **error) {
    Acceptance acceptance = {.driver = driver, .request = request, .was_named = NEW(bool, request->functions.count)};
    RecordPaths paths = {0};
    *error = baseline_load(driver->settings, true, &acceptance.old);
    if (access(acceptance.old.path, F_OK) != 0 && errno == ENOENT)
        *error = NULL;
    *error = *error ? *error : records_list(request->folder, &paths);
    acceptance.fates = NEW(Fate, acceptance.old.sections.count);
    for (int i = 0; i < paths.count && !*error; i++)
        *error = accept_record(&acceptance, paths.at[i]);
    SectionList sections = *error ? (SectionList){0} : merged_sections(&acceptance);
    for (int i = 0; i < request->functions.count && !*error; i++) {
        if (!acceptance.was_named[i])
            *error = arena_format("no function with a loop or an obligation is called '%s' in these records",
                                  request->functions.at[i]);
    }
    return *error ? NULL : write_baseline(&acceptance, sections, error);
}
