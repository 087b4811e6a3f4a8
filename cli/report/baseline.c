/* holdfast accept and holdfast diff. The engine does the work, since both need the solver; this prints its answer. */
#include "cli/engine_call.h"
#include "cli/report/publish.h"
#include "cli/report/report.h"
#include "common/arena.h"
#include "common/json_fields.h"

#include <string.h>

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

static void print_notices(json_object *answer) {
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

static void print_named_values(const char *label, json_object *values) {
    const char *text = assignments_text(values);
    if (text)
        print_line("    %s %s", label, text);
}

static void print_source_line(const Arguments *arguments, json_object *fact) {
    SourceFile file = {.path = text_of(fact, "file")};
    source_file_read(&file, source_root(arguments), NULL);
    const char *text = source_file_line(&file, results_line(fact));
    if (text)
        print_line("    %d | %s", results_line(fact), text + strspn(text, " \t"));
}

static void print_fact(const Arguments *arguments, json_object *fact) {
    const char *place = text_of(fact, "file");
    if (results_line(fact) > 0)
        place = arena_format("%s:%d", place, results_line(fact));
    print_line("%s: %s: %s: %s %s", place, text_of(fact, "status"), text_of(fact, "function"), text_of(fact, "kind"),
               text_of(fact, "expr"));
    if (!results_text_is(fact, "status", "broken"))
        return;
    print_source_line(arguments, fact);
    print_named_values("with", json_field(fact, "values"));
    print_named_values("from", json_field(fact, "inputs"));
}

static int count_of(json_object *answer, const char *status) {
    return json_int(json_field(json_field(answer, "summary"), status), 0);
}

static void print_diff(const Arguments *arguments, json_object *answer) {
    json_object *facts = json_field(answer, "facts");
    for (int i = 0; i < json_count(facts); i++) {
        if (!results_text_is(json_item(facts, i), "status", "kept"))
            print_fact(arguments, json_item(facts, i));
    }
    print_line("%d broken, %d unproved, %d unmatched, %d gained, %d kept", count_of(answer, "broken"),
               count_of(answer, "unproved"), count_of(answer, "unmatched"), count_of(answer, "gained"),
               count_of(answer, "kept"));
}

static Status status_of_diff(json_object *answer) {
    if (count_of(answer, "broken") > 0)
        return STATUS_NOT_PROVED;
    return json_flag(answer, "complete") ? STATUS_OK : STATUS_ERROR;
}

static Status run_diff(const Arguments *arguments) {
    const char *format = arguments_option(arguments, "format");
    bool is_text = !format || strcmp(format, "text") == 0;
    if (!is_text && strcmp(format, "json") != 0 && !publish_has_format(format))
        return complain("--format must be text, json, sarif or html, not '%s'", format);
    if (arguments->operands.count > 1)
        return complain("diff takes at most one record folder");
    json_object *answer = arguments_load_settings(arguments, NULL) ? baseline_changes(arguments) : NULL;
    if (!answer)
        return STATUS_ERROR;
    Status status = status_of_diff(answer);
    if (is_text)
        print_diff(arguments, answer);
    else if (!publish_has_format(format))
        print_json(answer);
    else if (publish(arguments, answer) != STATUS_OK)
        status = STATUS_ERROR;
    if (is_text || !json_flag(answer, "complete"))
        print_notices(answer);
    json_object_put(answer);
    return status;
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

const Command diff_command = {
    .name = "diff",
    .operands = "[RECORD_DIR]",
    .summary = "Compare a recorded build with the baseline",
    .details = "Lists the facts that are broken, each with the values and inputs that break it, then those that are\n"
               "unproved, unmatched or gained. Exits 1 when a fact is broken, and 2 when the records are stale or\n"
               "it could not compare what it should. " DEFAULT_RECORDS_HELP,
    .options = {{"format", "text|json|sarif|html", "How to print it; text by default"},
                {"source-root", "DIR", "Where the sources are; the project's root by default"},
                {"audit", NULL, "Also run against the facts that are proved, as a test of Holdfast itself"}},
    .run = run_diff,
};
