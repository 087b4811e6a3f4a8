/* holdfast accept: writes the facts of a recorded build into the baseline. It replaces only what the records speak for,
 * so a partial build loses nothing. */
#include "engine/baseline/baseline.h"
#include "engine/baseline/compare/comparison.h"
#include "engine/baseline/rewrite.h"

#include "common/file_update.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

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

/* A function that has no section under its own file. It may have come from another. */
typedef struct {
    const char *record;
    int pair;
    const char *symbol;
    const Section *lookalike; /* a section of another file with its fingerprint, or NULL */
    int fresh;                /* its place among the fresh sections, or NONE */
} Newcomer;

typedef struct {
    Driver *driver;
    const BaselineRequest *request;
    Arena *lasting; /* what is learnt from a record must outlive it */
    Baseline old;
    Comments comments;
    SectionList fresh; /* each with its output as its variant */
    LIST(Compilation) compilations;
    LIST(Newcomer) newcomers;
    NameList notices;
    Fate *fates;            /* of each old section */
    bool *is_accounted_for; /* for each old section: the notices tell what became of its facts */
    bool *was_named;        /* for each function that the request names */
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

/* Adds the function's fresh section, and returns its place, or NONE if there is nothing to say of it. */
static int accept_pair(Acceptance *acceptance, Compiled *compiled, const Pair *pair) {
    const Section *old = pair->section;
    NameList notices = {0};
    Section section = pair_inherit(compiled, pair, &notices);
    section.variant = compiled->unit->output;
    Arena *own = arena_switch(acceptance->lasting);
    /* If the old section belongs to another output of this file, its facts are only borrowed and it stays as it is.
     * Notices about dropped facts would then be false. */
    if (old && section_speaks_for(old, old->file, section.variant)) {
        acceptance->is_accounted_for[old - acceptance->old.sections.at] = true;
        EACH(notice, notices)
            PUSH(acceptance->notices, arena_format("%s", *notice));
    }
    bool has_content = section_facts(&section).count > 0 || (old && comments_are_about(&acceptance->comments, old));
    if (has_content)
        PUSH(acceptance->fresh, section_copy(&section));
    arena_switch(own);
    return has_content ? acceptance->fresh.count - 1 : NONE;
}

/* A function with no section in its own file may have moved here, or be a copy of one that is still in place. That is
 * known only when all records have been seen, so for now it inherits nothing. */
static void accept_newcomer(Acceptance *acceptance, Compiled *compiled, Pair *pair, const char *record) {
    const Section *lookalike = pair->section;
    pair->section = NULL;
    int fresh = accept_pair(acceptance, compiled, pair);
    Arena *own = arena_switch(acceptance->lasting);
    PUSH(acceptance->newcomers, ((Newcomer){record, (int)(pair - compiled->pairs.at),
                                            arena_format("%s", pair->function->symbol), lookalike, fresh}));
    arena_switch(own);
}

/* Pairing goes by fingerprint, so an edited function may get the section of another output (a variant). But facts that
 * people wrote for this output are in its own section, so `accept` takes that one. */
static void prefer_own_variant(const Acceptance *acceptance, const Compiled *compiled, Pair *pair) {
    if (!pair->section || strcmp(pair->section->symbol, pair->function->symbol) != 0)
        return;
    EACH(old, acceptance->old.sections) {
        if (strcmp(old->symbol, pair->function->symbol) == 0 &&
            section_speaks_for(old, pair->file, compiled->unit->output))
            pair->section = old;
    }
}

static const char *accept_compiled(Acceptance *acceptance, Compiled *compiled, const char *record) {
    compiled_pair(compiled, &acceptance->old);
    EACH(pair, compiled->pairs) {
        if (!is_wanted(acceptance, pair->file, pair->function->symbol, pair->function->name))
            continue;
        if (strpbrk(arena_format("%s%s%s", pair->file, pair->function->symbol, compiled->unit->output), "\r\n"))
            return "a facts file cannot hold a path or a name with a line break";
        prefer_own_variant(acceptance, compiled, pair);
        note_old_sections(acceptance, compiled, pair);
        if (pair->function->skipped)
            continue;
        if (pair->section && strcmp(pair->section->file, pair->file) == 0)
            accept_pair(acceptance, compiled, pair);
        else
            accept_newcomer(acceptance, compiled, pair, record);
    }
    Arena *own = arena_switch(acceptance->lasting);
    int parts = json_count(json_field(compiled->unit->json, "parts"));
    PUSH(acceptance->compilations, ((Compilation){arena_format("%s", compiled->unit->file),
                                                  arena_format("%s", compiled->unit->output), parts > 0 ? parts : 1}));
    arena_switch(own);
    return NULL;
}

/* Accepts a newcomer again, with the section that it has turned out to have left behind. */
static void accept_moved(Acceptance *acceptance, Compiled *compiled, const Newcomer *moved) {
    if (moved->pair >= compiled->pairs.count)
        return;
    Pair *pair = &compiled->pairs.at[moved->pair];
    pair->section = moved->lookalike;
    if (accept_pair(acceptance, compiled, pair) != NONE && moved->fresh != NONE)
        acceptance->fresh.at[moved->fresh] = acceptance->fresh.at[--acceptance->fresh.count];
}

/* Accepts all of a record, or only one function that has moved. */
static const char *accept_record(Acceptance *acceptance, const char *path, const Newcomer *moved) {
    Arena *arena = arena_new();
    acceptance->lasting = arena_switch(arena);
    Compiled compiled;
    json_object *record;
    const char *error = record_open(&compiled, acceptance->driver, path, &record);
    if (!error && moved)
        accept_moved(acceptance, &compiled, moved);
    else if (!error)
        error = accept_compiled(acceptance, &compiled, path);
    arena_switch(acceptance->lasting);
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

/* Of the sections whose function has left its file: the one with the newcomer's fingerprint, or else the only one with
 * its name. */
static const Section *left_behind(Acceptance *acceptance, const Newcomer *newcomer) {
    const Section *namesake = NULL;
    int namesakes = 0;
    for (int i = 0; i < acceptance->old.sections.count; i++) {
        const Section *old = &acceptance->old.sections.at[i];
        bool is_candidate = old == newcomer->lookalike || strcmp(old->symbol, newcomer->symbol) == 0;
        if (!is_candidate || acceptance->fates[i].is_replaced || stays(acceptance, old, acceptance->fates[i]))
            continue;
        if (old == newcomer->lookalike)
            return old;
        namesake = old;
        namesakes++;
    }
    return namesakes == 1 ? namesake : NULL;
}

static const char *accept_records(Acceptance *acceptance) {
    RecordPaths paths = {0};
    const char *error = records_list(acceptance->request->folder, &paths);
    Driver *driver = acceptance->driver;
    bool shows_progress = driver->shows_progress;
    for (int i = 0; i < paths.count && !error; i++) {
        const char *name = fs_base_name(paths.at[i]);
        const char *end = strrchr(name, '-');
        driver_show_progress(
            driver, i, paths.count,
            arena_format("finding the facts of %.*s", (int)(end ? (size_t)(end - name) : strlen(name)), name));
        driver->shows_progress = false; /* or each record would start a count of its own */
        error = accept_record(acceptance, paths.at[i], NULL);
        driver->shows_progress = shows_progress;
    }
    for (int i = 0; i < acceptance->newcomers.count && !error; i++) {
        Newcomer *newcomer = &acceptance->newcomers.at[i];
        newcomer->lookalike = left_behind(acceptance, newcomer);
        error = newcomer->lookalike ? accept_record(acceptance, newcomer->record, newcomer) : NULL;
    }
    return error;
}

static bool same_function(const Section *x, const Section *y) {
    return strcmp(x->file, y->file) == 0 && strcmp(x->symbol, y->symbol) == 0;
}

/* One section may stand for `a.o` and `b.o` while only `a.o` was rebuilt. The old facts are then kept for `b.o`. If
 * none of its outputs has a record, they are taken to have been renamed, and nothing is kept. */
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

static json_object *answer_of(Acceptance *acceptance, SectionList sections) {
    int facts = 0;
    EACH(section, sections)
        facts += section_facts(section).count;
    json_object *answer = json_object_new_object();
    json_set_text(answer, "path", acceptance->old.path);
    json_set_int(answer, "functions", sections.count);
    json_set_int(answer, "facts", facts);
    if (driver_notice(acceptance->driver))
        PUSH(acceptance->notices, driver_notice(acceptance->driver));
    json_object *notices = json_set_array(answer, "notices");
    /* A function that is compiled twice gives its notices twice. */
    json_object *seen = json_object_new_object();
    EACH(notice, acceptance->notices) {
        if (!json_field(seen, *notice))
            json_object_array_add(notices, json_object_new_string(*notice));
        json_set_flag(seen, *notice, true);
    }
    json_object_put(seen);
    return answer;
}

static const char *load_old(Acceptance *acceptance, const char *path) {
    Baseline *old = &acceptance->old;
    const char *error =
        baseline_read_for_rewrite(path, "Written by `holdfast accept`. `holdfast diff` compares a build with it.", old);
    if (error)
        return error;
    acceptance->comments = comments_read(old);
    acceptance->fates = NEW(Fate, old->sections.count);
    acceptance->is_accounted_for = NEW(bool, old->sections.count);
    return NULL;
}

static const char *update_baseline(Acceptance *acceptance, const FileUpdate *update, SectionList *sections) {
    const char *error = load_old(acceptance, update->path);
    error = error ? error : accept_records(acceptance);
    if (error)
        return error;
    *sections = merged_sections(acceptance);
    for (int i = 0; i < acceptance->request->functions.count; i++) {
        if (!acceptance->was_named[i])
            return arena_format("no function with a loop or an obligation is called '%s' in these records",
                                acceptance->request->functions.at[i]);
    }
    SectionList all = sections_joined(*sections, acceptance->old.observed);
    const char *text = baseline_rewrite(&acceptance->comments, acceptance->is_accounted_for, all, &acceptance->notices);
    return text ? file_update_write(update, text) : NULL;
}

json_object *baseline_accept(Driver *driver, const BaselineRequest *request, const char **error) {
    Acceptance acceptance = {.driver = driver, .request = request, .was_named = NEW(bool, request->functions.count)};
    char *path = settings_baseline_path(driver->settings);
    FileUpdate update = file_update_begin(path);
    SectionList sections = {0};
    *error = update_baseline(&acceptance, &update, &sections);
    file_update_end(&update);
    json_object *answer = *error ? NULL : answer_of(&acceptance, sections);
    free(path);
    return answer;
}
