/* Builds the engine's command line, runs it, and passes on what it says when it fails. */
#include "cli/engine_call.h"

#include "cli/compiler.h"
#include "cli/progress.h"
#include "common/json_fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRESS "progress "

enum { DECIMAL = 10 };

Words engine_call_begin(const char *verb, const Settings *settings) {
    Words command = {0};
    words_take(&command, process_own_file(NULL, ENGINE_FILE));
    words_add(&command, verb);
    add_flag_settings(&command, settings, "--");
    return command;
}

Words engine_call_begin_long(const char *verb, const Arguments *arguments) {
    Words command = engine_call_begin(verb, arguments->settings);
    if (arguments_option(arguments, "timeout"))
        words_add_format(&command, "--timeout=%s", arguments_option(arguments, "timeout"));
    if (arguments_option(arguments, "reproduce"))
        words_add(&command, "--test-cases");
    if (progress_is_shown())
        words_add(&command, "--progress");
    return command;
}

Status engine_explain_failure(const char *engine, const ProcessResult *answer) {
    /* On status 2 the engine has named the cause in one line. */
    if (answer->exit_code == STATUS_ERROR && answer->errors_size > 0) {
        const char *cause = answer->errors;
        if (word_starts_with(cause, "holdfast") && strstr(cause, ": "))
            cause = strstr(cause, ": ") + 2;
        return complain("%.*s", (int)strcspn(cause, "\n"), cause);
    }
    char *failure = process_failure(answer);
    complain("the engine %s %s", engine, failure);
    free(failure);
    return STATUS_ERROR;
}

/* Shows a line such as "progress 3 10 parse_value", and leaves any other among the engine's errors. */
static bool take_progress(const char *line) {
    if (!word_starts_with(line, PROGRESS))
        return false;
    char *rest;
    long done = strtol(line + strlen(PROGRESS), &rest, DECIMAL);
    long total = strtol(rest, &rest, DECIMAL);
    progress_show((int)done, (int)total, rest + strspn(rest, " "));
    return true;
}

json_object *engine_call(const Words *command) {
    ProcessResult result;
    bool has_answered = process_run_watched(&(ProcessRequest){.argv = words_argv(command)}, take_progress, &result);
    progress_clear();
    json_object *answer = NULL;
    const char *defect = NULL;
    if (has_answered) {
        fputs(result.errors, stderr);
        answer = json_parse_object(result.output, result.output_size, &defect);
    } else {
        engine_explain_failure(command->items[0], &result);
    }
    if (defect)
        complain("the engine's answer is unusable: %s", defect);
    process_result_free(&result);
    return answer;
}
