/* holdfast learn, once the tests have passed: revises the observed facts of each function that they reached, and leaves
 * the rest of the facts file as it is. */
#include "engine/observe/observe.h"

#include "common/file_update.h"
#include "common/fnv.h"
#include "engine/baseline/compare/comparison.h"
#include "engine/baseline/rewrite.h"
#include "engine/memory/memory.h"
#include "engine/observe/revise.h"
#include "engine/project/project.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A function of the records. Several compilations may have it, as they do a header's. */
typedef struct {
    bool is_traced, was_reached;
    Section section; /* once it was reached */
} Progress;

typedef struct {
    Driver *driver;
    Arena *lasting; /* what is learnt from a record must outlive it */
    Baseline old;
    Comments comments;
    Revision revision;
    Table by_name;
    LIST(Progress *) functions;
    Table done; /* the compilations of functions that were revised, by their probes */
    NameList recorded_files, notices;
} Learning;

static uint64_t name_key_of(const char *file, const char *symbol) {
    return fnv_add(fnv_add(FNV_START, file, strlen(file) + 1), symbol, strlen(symbol));
}

static Progress *progress_of(Learning *learning, const char *file, const char *symbol) {
    Arena *own = arena_switch(learning->lasting);
    TableSlot *slot = table_slot(&learning->by_name, name_key_of(file, symbol));
    if (!slot->item) {
        slot->item = NEW(Progress, 1);
        PUSH(learning->functions, slot->item);
    }
    arena_switch(own);
    return slot->item;
}

static bool is_first_of_its_kind(Learning *learning, const Subject *subject) {
    uint64_t key = 0;
    EACH(watch, subject->watches)
        key = key * TRACE_MULTIPLIER + probe_of_values(watch).key;
    return table_slot(&learning->done, key)->number++ == 0;
}

static void revise(Learning *learning, Progress *progress, const Subject *subject, const Beliefs *beliefs) {
    NameList notices = {0};
    Section section = section_revise(&learning->revision, subject, beliefs, !progress->was_reached, &notices);
    Arena *own = arena_switch(learning->lasting);
    /* The first compilation gives the section its fingerprint, or it would flip between them. */
    section.shape = progress->was_reached ? progress->section.shape : section.shape;
    progress->section = section_copy(&section);
    progress->was_reached = true;
    EACH(notice, notices) {
        if (!names_include(learning->notices, *notice))
            PUSH(learning->notices, arena_format("%s", *notice));
    }
    arena_switch(own);
}

static void learn_function(Learning *learning, const Unit *unit, Function *function) {
    const char *file = relative_file(learning->driver, function);
    Progress *progress = progress_of(learning, file, function->symbol);
    const Section *section =
        progress->was_reached ? &progress->section : observed_section(learning->old.observed, file, function->symbol);
    if ((!section && !file_is_traced(file)) || !function_is_observable(learning->driver, unit, function))
        return;
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Subject *subject = subject_open(learning->driver, function, section);
    Beliefs beliefs = beliefs_of(subject);
    if (file_is_traced(file))
        subject_choose_values(subject, &beliefs);
    EACH(watch, subject->watches)
        progress->is_traced |= watch->values.count > 0;
    if (subject_was_reached(&learning->revision, subject) && is_first_of_its_kind(learning, subject))
        revise(learning, progress, subject, &beliefs);
    subject_close(subject);
    arena_switch(outer);
    arena_free(arena);
}

/* The unit must be promoted and linked just as the build did it, or its probes would not be found again. */
static const char *learn_record(Learning *learning, const RecordEntry *entry) {
    Driver *driver = learning->driver;
    Arena *arena = arena_new();
    learning->lasting = arena_switch(arena);
    Unit *addressed;
    const char *error = unit_of_record(&driver->records, entry, &addressed);
    if (!error) {
        Unit *unit = memory_promote_unit(addressed, (Environment){0});
        driver->program = (Program){.inline_size = driver->program.inline_size};
        PUSH(driver->program.units, unit);
        EACH(function, unit->functions)
            learn_function(learning, unit, function);
        json_object_put(addressed->json);
    }
    arena_switch(learning->lasting);
    error = error ? arena_format("%s", error) : NULL;
    arena_free(arena);
    if (record_entry_is_whole(&driver->records, entry))
        PUSH(learning->recorded_files, entry->file);
    return error;
}

/* A function may be missing from a header's users only because they do not call it. */
static bool is_gone(const Learning *learning, const Section *old) {
    bool has_left = names_include(learning->recorded_files, old->file) &&
                    !table_find(&learning->by_name, name_key_of(old->file, old->symbol));
    return has_left || source_is_gone(learning->driver->settings, old->file);
}

static SectionList revised_sections(Learning *learning) {
    SectionList sections = {0};
    EACH(old, learning->old.observed) {
        const Progress *progress = table_find(&learning->by_name, name_key_of(old->file, old->symbol));
        if (progress && progress->was_reached)
            continue;
        if (!is_gone(learning, old)) {
            PUSH(sections, *old);
            continue;
        }
        FactLineList facts = section_facts(old);
        EACH(fact, facts)
            PUSH(learning->notices, section_notice(old, "dropped with its function", fact_line_text(fact)));
        learning->revision.dropped += facts.count;
    }
    EACH(progress, learning->functions) {
        const Section *section = &(*progress)->section;
        if (!(*progress)->was_reached)
            continue;
        const Section *old = observed_section(learning->old.observed, section->file, section->symbol);
        if (section_facts(section).count > 0 || (old && comments_are_about(&learning->comments, old)))
            PUSH(sections, *section);
    }
    return sections;
}

static const char *read_traces(Learning *learning, const char *kept) {
    Revision *revision = &learning->revision;
    const char *error = tallies_read_folder(&revision->fresh, settings_text(learning->driver->settings, "trace"));
    if (error)
        return error;
    if (revision->fresh.all.count == 0)
        return "no traced code ran, so there is nothing to learn; give a command that both builds and runs the tests";
    error = access(kept, F_OK) == 0 ? tallies_read_file(&revision->all, kept) : NULL;
    if (error)
        PUSH(learning->notices, arena_format("%s; what earlier runs saw is forgotten", error));
    EACH(tally, revision->fresh.all)
        tallies_add(&revision->all, *tally);
    return NULL;
}

static void note_unused_probes(Learning *learning) {
    int unused = 0;
    EACH(tally, learning->revision.fresh.all)
        unused += !(*tally)->is_used;
    if (unused > 0)
        PUSH(learning->notices, arena_format("%d of the %d probes that ran fit no record, so they taught nothing",
                                             unused, learning->revision.fresh.all.count));
}

static const char *update_facts(Learning *learning, const FileUpdate *update, SectionList *observed) {
    Driver *driver = learning->driver;
    const char *kept = kept_traces_path(driver->settings);
    const char *error = baseline_read_for_rewrite(
        update->path, "Written by `holdfast learn`. Builds check these facts, and log a failure.", &learning->old);
    error = error ? error : read_traces(learning, kept);
    if (error)
        return error;
    learning->comments = comments_read(&learning->old);
    EACH(entry, driver->records.entries) {
        error = record_entry_counts(entry) && !entry->is_test ? learn_record(learning, entry) : NULL;
        if (error)
            return error;
    }
    if (solver_problem(driver->solver))
        return arena_format("%s; nothing can be learnt without it", solver_problem(driver->solver));
    note_unused_probes(learning);
    *observed = revised_sections(learning);
    SectionList all = sections_joined(learning->old.sections, *observed);
    const char *text = baseline_rewrite(&learning->comments, NULL, all, &learning->notices);
    error = text && (learning->old.has_header || all.count > 0) ? file_update_write(update, text) : NULL;
    if (!error && !tallies_write(&learning->revision.all, kept))
        PUSH(learning->notices, arena_format("cannot keep the traces in %s: %s", kept, strerror(errno)));
    return error;
}

static json_object *answer_of(const Learning *learning, SectionList observed) {
    json_object *answer = json_object_new_object();
    int facts = 0;
    EACH(section, observed)
        facts += section_facts(section).count;
    int traced = 0;
    int reached = 0;
    EACH(progress, learning->functions) {
        traced += (*progress)->is_traced || (*progress)->was_reached;
        reached += (*progress)->was_reached;
    }
    const Revision *revision = &learning->revision;
    json_set_text(answer, "path", learning->old.path);
    json_set_int(answer, "facts", facts);
    json_set_int(answer, "functions", observed.count);
    json_set_int(answer, "traced", traced);
    json_set_int(answer, "reached", reached);
    json_set_int(answer, "proved", revision->sifted.proved);
    json_set_int(answer, "implied", revision->sifted.implied);
    json_set_int(answer, "added", revision->added);
    json_set_int(answer, "sampled", revision->sampled);
    json_set_int(answer, "weakened", revision->weakened);
    json_set_int(answer, "dropped", revision->dropped);
    json_object *notices = json_set_array(answer, "notices");
    EACH(notice, learning->notices)
        json_object_array_add(notices, json_object_new_string(*notice));
    return answer;
}

json_object *observe_learn(Driver *driver, const char **error) {
    Learning learning = {driver, .by_name.arena = arena_current(), .done.arena = arena_current()};
    char *path = settings_baseline_path(driver->settings);
    FileUpdate update = file_update_begin(path);
    SectionList observed = {0};
    *error = update_facts(&learning, &update, &observed);
    file_update_end(&update);
    json_object *answer = *error ? NULL : answer_of(&learning, observed);
    free(path);
    return answer;
}
