/* holdfast accept, and the call of the engine that `diff` and `report` share with it. */
#include "cli/engine_call.h"
#include "cli/progress.h"
#include "cli/report/report.h"
#include "common/arena.h"
#include "common/json_fields.h"

static const char *text_of(json_object *object, const char *key) {
    return json_text(json_field(object, key), "");
}

/* NULL after a complaint. */
static json_object *ask_engine(const Arguments *arguments, const char *task, const char *flag) {
    const char *root = source_root(arguments);
    const char *given = record_operand(arguments);
    const char *folder = root ? arguments_need_records(arguments, given) : NULL;
    if (!folder)
        return NULL;
    Words command = engine_call_begin(task, arguments->settings);
    if (progress_is_shown())
        words_add(&command, "--progress");
    words_add_format(&command, "--source-root=%s", root);
    if (arguments_option(arguments, flag))
        words_add_format(&command, "--%s", flag);
    words_add(&command, "--");
    if (!given)
        words_add(&command, folder);
    words_add_all(&command, &arguments->operands);
    json_object *answer = engine_call(&command);
    words_free(&command);
    return answer;
}

json_object *baseline_changes(const Arguments *arguments) {
    return ask_engine(arguments, "diff", "audit");
}

void print_notices(json_object *answer) {
    json_object *notices = json_field(answer, "notices");
    for (int i = 0; i < json_count(notices); i++)
        complain("%s", json_text(json_item(notices, i), ""));
}

static Status run_accept(const Arguments *arguments) {
    json_object *answer = arguments_load_settings(arguments, NULL) ? ask_engine(arguments, "accept", "prune") : NULL;
    if (!answer)
        return STATUS_ERROR;
    print_notices(answer);
    int facts = json_int(json_field(answer, "facts"), 0);
    int functions = json_int(json_field(answer, "functions"), 0);
    print_line("%s holds %d fact%s about %d function%s", text_of(answer, "path"), facts, facts == 1 ? "" : "s",
               functions, functions == 1 ? "" : "s");
    json_object_put(answer);
    return STATUS_OK;
}

const Command accept_command = {
    .name = "accept",
    .operands = "[RECORD_DIR] [FUNCTION]...",
    .summary = "Keep the facts of a recorded build as the baseline",
    .details =
        "Writes holdfast.facts at the project's root, to be committed. It replaces the facts of the recorded\n"
        "files, or only of the functions named, as NAME or FILE:NAME, and leaves the rest.\n" DEFAULT_RECORDS_HELP,
    .options = {{"prune", NULL, "The records are a whole build: drop the facts of every other file"},
                {"source-root", "DIR", "Where the sources are; the project's root by default"}},
    .run = run_accept,
};
