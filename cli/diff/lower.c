/* Lowers both versions of the chosen sources, under the same flags. */
#include "cli/lower/lower.h"
#include "cli/diff/diff.h"
#include "common/fs.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A function that has only moved down its file has not changed. A few files need their lines told apart to compile. */
#define SAME_LINE "-Wp,-U__LINE__,-D__LINE__=1000"
#define SAME_TIME "-Wp,-U__DATE__,-D__DATE__=\"Jan_01_2000\",-U__TIME__,-D__TIME__=\"00:00:00\""

static const char *const PATH_FLAGS[] = {"-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros", NULL};
static const char *const SEARCH_PATH_FLAGS[] = {"-sourcepath", "--source-path", NULL};

typedef struct {
    const Base *base;
    const Source *source;
    bool is_old;
} Side;

/* An old tree that is a folder lacks what the build has made, so that stays the new tree's. */
static const char *in_old_tree(const Base *base, const char *path) {
    const char *whole = record_path_from(".", path);
    const char *below = strcmp(whole, base->top) == 0 ? "." : fs_below(base->top, whole);
    bool is_there = below && access(old_path(base, below), F_OK) == 0 &&
                    !(fs_below(base->top, base->old_top) && fs_below(base->old_top, whole));
    return is_there ? old_path(base, below) : path;
}

static Words old_c_flags(const Base *base, const Words *flags, const char *source) {
    Words moved = {0};
    Words fallbacks = {0};
    for (size_t i = 0; i < flags->count; i++) {
        const char *const *flag = PATH_FLAGS;
        while (*flag && !word_starts_with(flags->items[i], *flag))
            flag++;
        const char *path = *flag ? flags->items[i] + strlen(*flag) : NULL;
        path = path && !*path && i + 1 < flags->count ? flags->items[++i] : path;
        words_add(&moved, path ? *flag : flags->items[i]);
        if (path)
            words_add(&moved, in_old_tree(base, path));
        if (path && fs_is_folder(path))
            words_add_format(&fallbacks, "-idirafter%s", path);
    }
    words_add_all(&moved, &fallbacks);
    words_add_format(&moved, "-idirafter%s", record_path_from(source, ".."));
    words_add_format(&moved, "-fmacro-prefix-map=%s=%s", base->old_top, base->top);
    words_free(&fallbacks);
    return moved;
}

static void adjust_recipe(Recipe *recipe, const void *context) {
    const Side *side = context;
    recipe->source = (side->is_old ? old_path : new_path)(side->base, side->source->path);
    if (side->is_old) {
        Words moved = old_c_flags(side->base, &recipe->flags, new_path(side->base, side->source->path));
        words_free(&recipe->flags);
        recipe->flags = moved;
    }
    if (!side->base->records)
        words_add(&recipe->flags, SAME_TIME);
}

static void add_unit(Gate *gate, const char *unit, bool is_old, bool is_new) {
    if (is_old)
        words_add_format(&gate->engine_words, "--old=%s", unit);
    if (is_new)
        words_add(&gate->engine_words, unit);
}

/* A file that the build knows and that does not compile leaves the job undone. */
static void note_failure(Gate *gate, const Source *source, bool is_old, const char *messages) {
    if (!source->is_edited)
        return;
    if (!source->is_guessed && messages)
        fputs(messages, stderr);
    if (!source->is_guessed && is_old)
        complain("the base %s does not compile: its %s fails under today's flags", gate->base.name, source->path);
    gate->has_failed |= !source->is_guessed;
    gate_leave_out(gate, source->path,
                   source->is_guessed
                       ? "the build does not know it yet, and it does not compile as the files beside it do"
                   : is_old ? "its old version does not compile"
                            : "it does not compile");
}

static void lower_c_sources(Gate *gate) {
    LowerJobs jobs = {0};
    EACH(source, gate->sources) {
        for (int is_old = 0; is_old < 2 && !fs_has_suffix(source->path, ".java"); is_old++) {
            Side side = {&gate->base, source, is_old};
            if (is_old ? source->is_in_old && source->is_edited : source->is_in_new)
                PUSH(jobs,
                     ((LowerJob){source->like, &source->flags, adjust_recipe, arena_copy(NULL, &side, sizeof side),
                                 .optional_flag = gate->base.records ? NULL : SAME_LINE, .is_uncached = is_old}));
        }
    }
    gate->has_failed |= !lower_jobs(jobs, gate->arguments->settings, &gate->database);
    EACH(source, gate->sources) {
        const LowerJob *failed = NULL;
        EACH(job, jobs)
            failed = !failed && ((const Side *)job->context)->source == source && !job->is_lowered ? job : failed;
        if (failed)
            note_failure(gate, source, ((const Side *)failed->context)->is_old, failed->messages);
        EACH(job, jobs) {
            const Side *side = job->context;
            if (!failed && side->source == source)
                add_unit(gate, job->unit, side->is_old || !source->is_edited, !side->is_old);
        }
    }
}

static bool have_same_flags(const Source *first, const Source *second) {
    bool are_same = first->flags.count == second->flags.count;
    for (size_t i = 0; are_same && i < first->flags.count; i++)
        are_same = strcmp(first->flags.items[i], second->flags.items[i]) == 0;
    return are_same;
}

static Words old_java_flags(const Base *base, const Words *flags) {
    Words moved = {0};
    for (size_t i = 0; i < flags->count; i++) {
        char *list = arena_format("%s", flags->items[i]);
        const char *path = i > 0 && word_is_among(flags->items[i - 1], SEARCH_PATH_FLAGS) ? NULL : list;
        for (char *rest = path ? NULL : list; rest;) {
            const char *entry = in_old_tree(base, strsep(&rest, ":"));
            path = path ? arena_format("%s:%s", path, entry) : entry;
        }
        words_add(&moved, path);
    }
    return moved;
}

/* A class file is of one version only, so every class that has a source is read from that. */
static void lower_java_group(Gate *gate, SourceList group) {
    Words files[2] = {{0}, {0}};
    EACH(source, group) {
        if (source->is_in_new)
            words_add(&files[false], new_path(&gate->base, source->path));
        if (source->is_in_old)
            words_add(&files[true], old_path(&gate->base, source->path));
    }
    Words flags[2] = {{0}, {0}};
    words_add_all(&flags[false], &group.at[0].flags);
    words_add(&flags[false], "-Xprefer:source");
    java_add_source_path(&flags[false], &files[false]);
    flags[true] = old_java_flags(&gate->base, &flags[false]);
    Words units[2] = {{0}, {0}};
    int failed = lower_java_twice(files, flags, gate->arguments->settings, units);
    EACH(source, group) {
        if (failed >= 0 && source->is_edited)
            gate_leave_out(gate, source->path,
                           failed ? "the old version does not compile" : "the new version does not compile");
    }
    if (failed == true)
        complain("the base %s does not compile under today's flags", gate->base.name);
    gate->has_failed |= failed >= 0;
    for (int is_old = 0; is_old < 2; is_old++) {
        for (size_t i = 0; failed < 0 && i < units[is_old].count; i++)
            add_unit(gate, units[is_old].items[i], is_old, !is_old);
        words_free(&units[is_old]);
        words_free(&flags[is_old]);
        words_free(&files[is_old]);
    }
}

static void lower_java_sources(Gate *gate) {
    bool *is_done = NEW(bool, gate->sources.count);
    for (int first = 0; first < gate->sources.count; first++) {
        SourceList group = {0};
        for (int i = first; i < gate->sources.count; i++) {
            const Source *source = &gate->sources.at[i];
            if (is_done[i] || !fs_has_suffix(source->path, ".java") ||
                !have_same_flags(source, &gate->sources.at[first]))
                continue;
            is_done[i] = true;
            PUSH(group, *source);
        }
        if (group.count > 0)
            lower_java_group(gate, group);
    }
}

Words versions_lower(Gate *gate, bool is_java) {
    gate->engine_words = (Words){0};
    (is_java ? lower_java_sources : lower_c_sources)(gate);
    return gate->engine_words;
}
