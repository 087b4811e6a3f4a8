/* `holdfast eval`: goes through the files, runs each trial that is not finished yet, and reports. */
#include "cli/eval/eval.h"
#include "common/corpus.h"
#include "common/fs.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_VERSION = 1 };

typedef enum { PASS_COUNT, PASS_UNCLAIMED, PASS_ALL } Pass;

typedef struct {
    json_object *rows, *skipped;
    int done, planned; /* methods */
    bool is_job;
} Progress;

static int least(int left, int right) {
    return left < right ? left : right;
}

static bool is_dry_run(const Evaluation *evaluation) {
    return settings_flag(evaluation->arguments->settings, "dry-run");
}

static bool prepare_corpus(const Evaluation *evaluation) {
    const Settings *settings = evaluation->arguments->settings;
    const char *path = settings_text(settings, "llm-corpus");
    const char *problem = NULL;
    json_object *corpus = path ? corpus_read(path, &problem) : corpus_of_files(&evaluation->files, settings);
    if (problem)
        complain("%s", problem);
    bool is_well = corpus && (path || workspace_keep(evaluation, "corpus.json", corpus));
    json_object_put(corpus);
    return is_well;
}

/* A file that does not compile even without new assertions would be counted against them. */
static bool compiles_stripped(const Subject *subject, Progress *progress) {
    ProcessResult result;
    bool compiles = compile_copy(subject, false, &result);
    if (!compiles && !progress->is_job) {
        const char *error = strstr(result.errors, subject->is_java ? "compiler.err." : "error: ");
        error = error ? error : result.errors;
        complain("%s is left out, since it does not compile (%.*s); compiler flags go after --", subject->path,
                 (int)strcspn(error, "\n"), error);
        json_object_array_add(progress->skipped, json_object_new_string(subject->path));
    }
    process_result_free(&result);
    return compiles;
}

/* The number of methods is in a trial's name, since it depends on which earlier files were left out. */
static const char *trial_name(const Subject *subject, const char *level) {
    return arena_format("trial-%zu-%d-%s.json", subject->number, subject->methods.count, level);
}

static bool evaluate_subject(const Evaluation *evaluation, const Subject *subject, Progress *progress) {
    bool is_known_to_compile = false;
    EACH(level, evaluation->levels) {
        if (is_dry_run(evaluation) && strcmp(*level, NO_MODEL) == 0)
            continue;
        json_object *rows = workspace_recall(evaluation, trial_name(subject, *level));
        if (!rows && !is_known_to_compile) {
            if (!subject_write_copy(subject, subject->stripped, subject->size))
                return false;
            if (!compiles_stripped(subject, progress))
                return true;
        }
        is_known_to_compile = true;
        if (!rows) {
            complain("[%d/%d] %s, level %s", progress->done + subject->methods.count, progress->planned, subject->path,
                     *level);
            rows = trial_run(evaluation, subject, *level);
            if (!rows || !workspace_keep(evaluation, trial_name(subject, *level), rows))
                return false;
        }
        for (int i = 0; i < json_count(rows); i++)
            json_object_array_add(progress->rows, json_object_get(json_item(rows, i)));
        json_object_put(rows);
    }
    progress->done += subject->methods.count;
    return true;
}

static bool go_through_files(const Evaluation *evaluation, Progress *progress, Pass pass) {
    bool is_well = true;
    progress->done = 0;
    for (size_t i = 0; i < evaluation->files.count && progress->done < evaluation->limit && is_well; i++) {
        Arena *arena = arena_new();
        Arena *outer = arena_switch(arena);
        Subject subject;
        is_well =
            subject_open(evaluation, i, least(evaluation->per_file, evaluation->limit - progress->done), &subject);
        bool has_work = is_well && subject.methods.count > 0 && pass != PASS_COUNT;
        if (has_work && (pass == PASS_ALL || workspace_claim(evaluation, i)))
            is_well = evaluate_subject(evaluation, &subject, progress);
        else
            progress->done += subject.methods.count;
        words_free(&subject.flags);
        arena_switch(outer);
        arena_free(arena);
    }
    return is_well;
}

/* The jobs only leave finished trials in the workspace. The pass that follows gathers them, and does what is left. */
static bool work_ahead(const Evaluation *evaluation, Progress *progress) {
    int jobs = is_dry_run(evaluation) ? 1 : least(evaluation->jobs, progress->planned);
    for (int job = 0; jobs > 1 && job < jobs; job++) {
        if (fork() == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            progress->is_job = true;
            _exit(go_through_files(evaluation, progress, PASS_UNCLAIMED) ? STATUS_OK : STATUS_ERROR);
        }
    }
    bool is_well = true;
    for (int status; wait(&status) > 0;)
        is_well &= !WIFEXITED(status) || WEXITSTATUS(status) == STATUS_OK;
    return is_well;
}

static json_object *report_of(const Evaluation *evaluation, const Progress *progress) {
    json_object *report = json_object_new_object();
    json_set_text(report, "format", "holdfast-eval");
    json_set_int(report, "version", REPORT_VERSION);
    const char *model = settings_text(evaluation->arguments->settings, "llm-model");
    json_object_object_add(report, "model", model ? json_object_new_string(model) : NULL);
    json_object *levels = json_set_array(report, "levels");
    EACH(level, evaluation->levels)
        json_object_array_add(levels, totals_of_level(evaluation, *level, progress->rows));
    json_object_object_add(report, "skipped", json_object_get(progress->skipped));
    json_object_object_add(report, "methods", json_object_get(progress->rows));
    return report;
}

/* A method that the model never saw scores 0, which says nothing about the model. False if a level has only such. */
static bool model_was_measured(json_object *report) {
    bool was_measured = true;
    json_object *levels = json_field(report, "levels");
    for (int i = 0; i < json_count(levels); i++) {
        json_object *totals = json_item(levels, i);
        const char *level = json_text(json_field(totals, "level"), "");
        json_object *replies = json_field(totals, "replies");
        int unseen = json_int(json_field(replies, "not asked"), 0) + json_int(json_field(replies, "too long"), 0);
        int methods = json_int(json_field(totals, "methods"), 0);
        if (strcmp(level, NO_MODEL) == 0 || unseen == 0)
            continue;
        complain("at level %s the model saw only %d of %d methods; the others were too long for it, or not compiled",
                 level, methods - unseen, methods);
        was_measured &= unseen < methods;
    }
    return was_measured;
}

static Status report_progress(const Evaluation *evaluation, const Progress *progress, bool *was_measured) {
    json_object *report = report_of(evaluation, progress);
    const char *format = arguments_option(evaluation->arguments, "format");
    if (format && strcmp(format, "json") == 0)
        print_json(report);
    else
        table_print(report);
    const char *output = arguments_option(evaluation->arguments, "output");
    const char *text = json_object_to_json_string_ext(report, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_NOSLASHESCAPE);
    Status status = STATUS_OK;
    *was_measured = model_was_measured(report);
    if (output && !fs_write_atomically(output, text, strlen(text)))
        status = complain("cannot write %s: %s", output, strerror(errno));
    json_object_put(report);
    return status;
}

static Status evaluate(Evaluation *evaluation, Progress *progress) {
    if (!sources_find(evaluation->arguments, &evaluation->files) || !options_read(evaluation) ||
        !workspace_open(evaluation))
        return STATUS_ERROR;
    environment_export(evaluation);
    if (!prepare_corpus(evaluation) || !go_through_files(evaluation, progress, PASS_COUNT))
        return STATUS_ERROR;
    progress->planned = progress->done;
    if (!work_ahead(evaluation, progress) || !go_through_files(evaluation, progress, PASS_ALL))
        return STATUS_ERROR;
    Status status = STATUS_OK;
    bool was_measured = true;
    if (progress->done > 0 && !is_dry_run(evaluation))
        status = report_progress(evaluation, progress, &was_measured);
    if (status == STATUS_OK)
        remove_tree(evaluation->workspace);
    if (progress->done > 0)
        return was_measured ? status : STATUS_ERROR;
    return complain("there is nothing to compare with: no function that was chosen has an assertion and compiles");
}

static Status run(const Arguments *arguments) {
    Evaluation evaluation = {.arguments = arguments};
    Progress progress = {.rows = json_object_new_array(), .skipped = json_object_new_array()};
    Status status = evaluate(&evaluation, &progress);
    json_object_put(progress.rows);
    json_object_put(progress.skipped);
    words_free(&evaluation.files);
    return status;
}

const Command eval_command = {
    .name = "eval",
    .operands = "FILE|FOLDER...",
    .summary = "Measure how well a model writes the assertions that your code already has",
    .details = "It strips them from copies of the files. After an interruption, the same command resumes.",
    .options = {{"levels", "LIST", "Of none (no model) and the prompt levels A to E; all by default"},
                {"limit", "COUNT", "Stop after this many methods"},
                {"per-file", "COUNT", "Take at most this many methods of each file"},
                {"max-lines", "COUNT", "Pass over longer methods"},
                {"parallel", "COUNT", "Work on this many files at once; 1 by default"},
                {"price", "IN,OUT", "What a million prompt tokens and a million completion tokens cost"},
                {"format", "text|json", "What to print; text by default"},
                {"output", "FILE", "Also write the JSON to this file"}},
    .takes_compiler_flags = true,
    .run = run,
};
