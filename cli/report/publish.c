/* Gathers a build's facts, changes and sources, and prints them as SARIF or as a web page. */
#include "cli/report/publish.h"

#include "cli/report/report.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <string.h>

bool publish_has_format(const char *format) {
    return format && (strcmp(format, "sarif") == 0 || strcmp(format, "html") == 0);
}

static void print_document(const Arguments *arguments, const Build *build, json_object *changes, const char *root) {
    Document document = {.project = fs_base_name(root),
                         .root = root,
                         .is_diff = arguments->command != &report_command,
                         .summary = json_field(build->results, "summary"),
                         .changes = changes};
    document_fill(&document, build);
    EACH(file, document.files)
        source_file_read(file, root, json_text(json_field(build->digests, file->path), NULL));
    if (strcmp(arguments_option(arguments, "format"), "sarif") == 0)
        print_sarif(&document);
    else
        print_html(&document);
}

Status publish(const Arguments *arguments, json_object *changes) {
    Build build;
    bool usable = build_read(&build, arguments);
    if (usable)
        print_document(arguments, &build, changes, source_root(arguments));
    build_free(&build);
    return usable ? STATUS_OK : STATUS_ERROR;
}
