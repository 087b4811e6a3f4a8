/* Builds the engine's command line, runs it, and passes on what it says when it fails. */
#include "cli/engine_call.h"

#include "cli/compiler.h"
#include "common/json_fields.h"

#include <stdlib.h>
#include <string.h>

Words engine_call_begin(const char *verb, const Settings *settings) {
    Words command = {0};
    words_take(&command, process_own_file(NULL, ENGINE_FILE));
    words_add(&command, verb);
    add_flag_settings(&command, settings, "--");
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

json_object *engine_call(const Words *command) {
    ProcessResult result;
    json_object *answer = NULL;
    const char *defect = NULL;
    if (process_run(&(ProcessRequest){.argv = words_argv(command)}, &result))
        answer = json_parse_object(result.output, result.output_size, &defect);
    else
        engine_explain_failure(command->items[0], &result);
    if (defect)
        complain("the engine's answer is unusable: %s", defect);
    process_result_free(&result);
    return answer;
}
