/* Gathers a build's facts, changes and sources, and prints them as SARIF or as a web page. */
#include "cli/report/publish.h"

#include "cli/report/report.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <string.h>

bool publish_has_format(const char *format) {
    return format && (strcmp(format, "sarif") == 0 || strcmp(format, "html") == 0);
}

static Document new_document(const char *root, const Build *build, json_object *changes, Listing listing) {
    Document document = {.project = fs_base_name(root),
                         .root = root,
                         .listing = listing,
                         .summary = json_field(build->results, "summary"),
                         .changes = changes};
    document_fill(&document, build);
    return document;
}

static void print_document(const char *format, const Document *document) {
    if (strcmp(format, "sarif") == 0)
        print_sarif(document);
    else
        print_html(document);
}

Status publish(const Arguments *arguments, json_object *changes) {
    Build build;
    bool usable = build_read(&build, arguments);
    if (usable) {
        results_fold_copies(build.results);
        Listing listing = arguments->command == &report_command ? LISTS_FACTS : LISTS_CHANGES;
        Document document = new_document(source_root(arguments), &build, changes, listing);
        EACH(file, document.files)
            source_file_read(file, document.root, json_text(json_field(build.digests, file->path), NULL));
        print_document(arguments_option(arguments, "format"), &document);
    }
    build_free(&build);
    return usable ? STATUS_OK : STATUS_ERROR;
}

void publish_findings(const Arguments *arguments, json_object *results, const char *root) {
    Listing listing = arguments_option(arguments, "all") ? LISTS_UNPROVED : LISTS_REFUTED;
    Document document = new_document(root, &(Build){.results = results}, NULL, listing);
    document.is_incomplete = !json_flag(results, "complete");
    EACH(file, document.files)
        source_file_read_current(file, document.root);
    print_document(arguments_option(arguments, "format"), &document);
}

void publish_changes(const char *format, json_object *changes, const char *root) {
    Document document = new_document(root, &(Build){0}, changes, LISTS_CHANGES);
    document.is_incomplete = !json_flag(changes, "complete");
    EACH(file, document.files)
        source_file_read_current(file, document.root);
    print_document(format, &document);
}
