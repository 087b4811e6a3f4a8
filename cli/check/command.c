/* holdfast check: examines a whole project, and prints what it finds. */
#include "cli/check/check.h"
#include "cli/report/publish.h"
#include "cli/reproduce/reproduce.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

static bool has_valid_options(const Arguments *arguments) {
    static const char *const formats[] = {"text", "json", "sarif", "html", NULL};
    const char *format = arguments_option(arguments, "format");
    if (format && !word_is_among(format, formats)) {
        complain("--format must be text, json, sarif or html, not '%s'", format);
        return false;
    }
    const char *folder = arguments_option(arguments, "reproduce");
    return arguments_have_valid_timeout(arguments) && (!folder || reproducers_make_folder(folder));
}

/* Returns false when a file could not be written. */
static bool write_reproducers(const Arguments *arguments, const Subject *subject, json_object *results) {
    Reproducers reproducers = {.folder = record_path_from(".", arguments_option(arguments, "reproduce")),
                               .root = subject->root,
                               .units = json_field(results, "units"),
                               .are_recorded = !subject->engine_root,
                               .flags = &arguments->compiler_flags,
                               .settings = arguments->settings};
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++) {
        json_object *obligations = json_field(json_item(functions, i), "obligations");
        for (int j = 0; j < json_count(obligations); j++) {
            if (results_text_is(json_item(obligations, j), "verdict", "refuted"))
                reproducer_write(&reproducers, json_item(functions, i), json_item(obligations, j));
        }
    }
    compile_commands_free(&reproducers.database);
    json_object_object_del(results, "units");
    return !reproducers.has_failed;
}

static void print_results(const Arguments *arguments, json_object *results, const char *root) {
    const char *format = arguments_option(arguments, "format");
    if (!format || strcmp(format, "text") == 0)
        findings_print(results, root, arguments_option(arguments, "all") != NULL);
    else if (strcmp(format, "json") == 0)
        print_json(results);
    else
        publish_findings(arguments, results, root);
}

static Status status_of(const Arguments *arguments, json_object *results) {
    bool fell_back = results_text(results, "notice") != NULL;
    if (!json_flag(results, "complete") || (fell_back && settings_flag(arguments->settings, "strict")))
        return STATUS_ERROR;
    return results_total(results, NULL, "refuted") > 0 ? STATUS_NOT_PROVED : STATUS_OK;
}

static Status run(const Arguments *arguments) {
    if (!has_valid_options(arguments))
        return STATUS_ERROR;
    Subject subject;
    json_object *results = subject_find(&subject, arguments) ? check_analyse(arguments, &subject) : NULL;
    const char *root = subject.root;
    if (results && arguments_option(arguments, "reproduce") && !write_reproducers(arguments, &subject, results))
        json_set_flag(results, "complete", false);
    subject_free(&subject);
    if (!results)
        return STATUS_ERROR;

    json_object *notices = json_field(results, "notices");
    for (int i = 0; i < json_count(notices); i++)
        complain("%s", json_text(json_item(notices, i), ""));
    print_results(arguments, results, root);
    Status status = status_of(arguments, results);
    json_object_put(results);
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "[RECORD_DIR | FILE...]",
    .summary = "Examine a whole project, and print what fails and on which input",
    .details = "With no operand it reads what holdfast run recorded, or else the C files of compile_commands.json.\n"
               "Exits 1 when an obligation is refuted, 2 when it could not do its whole job, and else 0.",
    .options = {{"format", "text|json|sarif|html", "How to print the findings; text by default"},
                {"all", NULL, "List every unknown and conditional obligation, and every skipped function"},
                {"timeout", "SECONDS", "Stop searching after this long; what is still open is unknown"},
                {"reproduce", "DIR", "Write there a C driver or a JUnit test for each refuted obligation"},
                {"source-root", "DIR", "Where the sources of the records are; the project's root by default"}},
    .takes_compiler_flags = true,
    .run = run,
};
