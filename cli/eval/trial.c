/* One file at one level: Holdfast writes assertions for the stripped copy, as it would for a user, and they are then
 * compiled and compared, both as the model first wrote them and as they were kept. */
#include "cli/eval/eval.h"
#include "common/fs.h"
#include "common/http.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    const Evaluation *evaluation;
    const Subject *subject;
    json_object *rows; /* one for each method */
} Trial;

static json_object *list_of(TextList texts) {
    json_object *list = json_object_new_array();
    EACH(text, texts)
        json_object_array_add(list, json_object_new_string(*text));
    return list;
}

static void add_stage(const Trial *trial, int method, const char *stage, TextList generated, const char *cause) {
    TextList originals = trial->subject->methods.at[method].originals;
    json_object *json = json_set_object(json_item(trial->rows, method), stage);
    json_object_object_add(json, "assertions", list_of(generated));
    if (cause)
        json_set_text(json, "error", cause);
    json_set_real(json, "rouge_l", rouge_l(originals, generated, trial->subject->is_java));
    json_set_text(json, "relation", set_relation(originals, generated, trial->subject->is_java));
}

static bool give_up(const Trial *trial, const char *errors, const char *what) {
    fputs(errors, stderr);
    complain("%s: %s; the same command resumes from here", trial->subject->path, what);
    return false;
}

/* `annotate` may have added a function of its own. */
static TextList conditions_of_method(const Tokens *tokens, SourceFunctionList functions, const Method *method) {
    int namesakes = 0;
    EACH(function, functions) {
        if (tokens_are(tokens, function->name, method->name) && namesakes++ == method->ordinal)
            return conditions_in(tokens, function);
    }
    return (TextList){0};
}

/* Without a model, `annotate` is what writes assertions. It keeps only those that it has compiled. */
static bool run_without_model(const Trial *trial) {
    const Subject *subject = trial->subject;
    Words command = command_on_copy(subject, "annotate --write");
    unsetenv("HOLDFAST_LLM_MODEL");
    ProcessResult result;
    bool is_well = process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result) ||
                   give_up(trial, result.errors, "annotate failed");
    process_result_free(&result);
    words_free(&command);

    size_t size;
    char *text = is_well ? fs_read_file(subject->copy, &size) : NULL;
    if (is_well && !text)
        complain("cannot read %s: %s", subject->copy, strerror(errno));
    if (!text)
        return false;
    bool compiles = compile_copy(subject, false, &result);
    process_result_free(&result);
    Tokens tokens = tokens_read(text, size, subject->is_java);
    SourceFunctionList functions = source_functions(&tokens);
    for (int m = 0; m < subject->methods.count; m++) {
        TextList found = conditions_of_method(&tokens, functions, &subject->methods.at[m]);
        add_stage(trial, m, "before", found, compiles || found.count == 0 ? NULL : "other");
        add_stage(trial, m, "after", found, compiles || found.count == 0 ? NULL : "other");
    }
    tokens_free(&tokens);
    is_well = implied_judge(subject, text, size, trial->rows);
    free(text);
    return is_well;
}

/* A method is asked for by its line, which tells overloads apart. Each trial has a budget of its own. */
static void choose_model(const Trial *trial, const char *level) {
    const char *wanted = "";
    EACH(method, trial->subject->methods)
        wanted = arena_format("%s,*:%d", wanted, method->body_line);
    setenv("HOLDFAST_LLM_FUNCTIONS", wanted, true);
    setenv("HOLDFAST_LLM_MODEL", settings_text(trial->evaluation->arguments->settings, "llm-model"), true);
    setenv("HOLDFAST_LLM_LEVEL", level, true);
    static int trials;
    setenv("HOLDFAST_LLM_BUILD", arena_format("eval-%ld-%ld-%d", (long)time(NULL), (long)getpid(), trials++), true);
}

static bool ask_model(const Trial *trial, const char *level, AnswerList *answers) {
    const char *records = arena_format("%s/records", trial->subject->folder);
    choose_model(trial, level);
    setenv("HOLDFAST_RECORD", records, true);
    setenv("HOLDFAST_INCLUDE_FILES", "./copy", true);
    ProcessResult result;
    bool is_well = compile_copy(trial->subject, true, &result);
    unsetenv("HOLDFAST_RECORD");
    unsetenv("HOLDFAST_INCLUDE_FILES");
    *answers = answers_read(trial->subject, records);
    bool lacks_reply = false;
    EACH(answer, *answers)
        lacks_reply |= json_int(json_field(answer->model, "unanswered"), 0) > 0 ||
                       strcmp(json_text(json_field(answer->model, "reply"), ""), "none") == 0;
    if (settings_flag(trial->evaluation->arguments->settings, "dry-run"))
        fputs(result.errors, stdout);
    else if (!is_well || !fs_is_folder(records))
        is_well = give_up(trial, result.errors, "Holdfast could not work on it");
    else if (lacks_reply)
        is_well = give_up(trial, result.errors, "some of the model's replies are missing");
    process_result_free(&result);
    return is_well;
}

static bool measure_stage(const Trial *trial, AnswerList answers, bool is_validated) {
    const char **causes = NEW(const char *, answers.count);
    InsertionList all = {0};
    for (int m = 0; m < answers.count; m++) {
        InsertionList own = is_validated ? answers.at[m].kept : answers.at[m].first;
        EACH(insertion, own)
            PUSH(all, *insertion);
        causes[m] = !is_validated && answers.at[m].is_malformed ? "syntax" : NULL;
    }
    if (!compile_insertions(trial->subject, all, causes))
        return false;
    for (int m = 0; m < answers.count; m++) {
        TextList conditions = {0};
        EACH(insertion, all) {
            if (insertion->method == m)
                PUSH(conditions, insertion->condition);
        }
        add_stage(trial, m, is_validated ? "after" : "before", conditions, causes[m]);
    }
    return true;
}

static bool run_with_model(const Trial *trial, const char *level) {
    AnswerList answers;
    bool is_well = ask_model(trial, level, &answers);
    for (int m = 0; m < answers.count; m++) {
        json_object_object_add(json_item(trial->rows, m), "model", answers.at[m].model);
        json_object_object_add(json_item(trial->rows, m), "suggestions", answers.at[m].suggestions);
    }
    return is_well && measure_stage(trial, answers, false) && measure_stage(trial, answers, true);
}

json_object *trial_run(const Evaluation *evaluation, const Subject *subject, const char *level) {
    Trial trial = {evaluation, subject, json_object_new_array()};
    char *file = settings_relative_path(evaluation->arguments->settings, subject->path);
    EACH(method, subject->methods) {
        json_object *row = json_append_object(trial.rows);
        json_set_text(row, "level", level);
        json_set_text(row, "file", file);
        json_set_text(row, "name", method->name);
        json_set_int(row, "line", method->first_line);
        json_object_object_add(row, "original", list_of(method->originals));
    }
    free(file);
    int64_t start = http_now();
    bool has_model = strcmp(level, NO_MODEL) != 0;
    if (!subject_write_copy(subject, has_model ? subject->stripped : implied_marked(subject), subject->size) ||
        !(has_model ? run_with_model(&trial, level) : run_without_model(&trial))) {
        json_object_put(trial.rows);
        return NULL;
    }
    for (int m = 0; m < subject->methods.count; m++)
        json_set_real(json_item(trial.rows, m), "seconds",
                      (double)(http_now() - start) / 1000 / subject->methods.count);
    return trial.rows;
}
