/* holdfast report: prints what the records of a build hold. */
#include "cli/report/publish.h"
#include "cli/report/report.h"

#include <string.h>

static void print_text(json_object *results) {
    results_print_functions(json_field(results, "functions"), true);
    json_object *notices = json_field(results, "notices");
    for (int i = 0; i < json_count(notices); i++) {
        json_object *notice = json_item(notices, i);
        print_line("notice: %s: %s", results_text(notice, "file"), results_text(notice, "text"));
    }
    summary_print(json_field(results, "summary"));
    results_print_verdict(results);
}

static Status print_results(const Arguments *arguments, void (*print)(json_object *results)) {
    /* Only the project's root is needed, so a bad setting is no obstacle. */
    settings_load(arguments->settings, NULL);
    Build build;
    bool usable = build_read(&build, arguments);
    if (usable)
        print(build.results);
    build_free(&build);
    return usable ? STATUS_OK : STATUS_ERROR;
}

static Status run(const Arguments *arguments) {
    if (arguments->operands.count > 1)
        return complain("report takes at most one record folder");
    const char *format = arguments_option(arguments, "format");
    if (!format || strcmp(format, "text") == 0)
        return print_results(arguments, print_text);
    if (strcmp(format, "json") == 0)
        return print_results(arguments, print_json);
    if (!publish_has_format(format))
        return complain("--format must be text, json, sarif or html, not '%s'", format);
    if (!arguments_load_settings(arguments, NULL))
        return STATUS_ERROR;
    if (strcmp(format, "html") != 0 || !settings_has_baseline(arguments->settings))
        return publish(arguments, NULL);
    json_object *changes = baseline_changes(arguments);
    Status status = changes ? publish(arguments, changes) : STATUS_ERROR;
    json_object_put(changes);
    return status;
}

const Command report_command = {
    .name = "report",
    .operands = "[RECORD_DIR]",
    .summary = "Report on a build that was recorded",
    .details = "Lists each function's loops, invariants and obligations, then the totals. Verdicts do not change the\n"
               "exit status. The HTML page also shows the source, and what changed when there is a "
               "baseline.\n" DEFAULT_RECORDS_HELP,
    .options = {{"format", "text|json|sarif|html", "How to print it; text by default"},
                {"source-root", "DIR", "Where the sources are; the project's root by default"}},
    .run = run,
};
