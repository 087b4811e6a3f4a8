/* Prints the HTML report: a header with the views' names, the search and the filters; then the views. The page loads
 * nothing, and its policy lets no script run but its own. */
#include "cli/report/html/html.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>

static const char *script_digest(void) {
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, strlen((const char *)PAGE_JS), PAGE_JS);
    sha256_digest(&hash, sizeof digest, digest);
    char *text = NEW(char, BASE64_ENCODE_RAW_LENGTH(sizeof digest) + 1);
    base64_encode_raw(text, sizeof digest, digest);
    return text;
}

static void write_head(const Document *document) {
    html("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" "
         "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<title>%s · Holdfast</title>\n",
         script_digest(), document->project);
    printf("<style>%s</style></head><body>\n", (const char *)PAGE_CSS);
    html("<svg class=\"definitions\" aria-hidden=\"true\"><marker id=\"arrow\" viewBox=\"0 0 8 8\" refX=\"8\" "
         "refY=\"4\" markerWidth=\"8\" "
         "markerHeight=\"8\" markerUnits=\"userSpaceOnUse\" orient=\"auto\"><path d=\"M0 1L8 4L0 "
         "7z\"/></marker></svg>\n");
}

static bool has_label(const Page *page, const Term *label) {
    EACH(file, page->files) {
        EACH(item, file->facts) {
            if (term_is_label_of(label, item->fact))
                return true;
        }
    }
    return false;
}

/* Proved and conditional obligations are so many that they would bury the rest. */
static bool is_ticked_at_first(Listing listing, Facet facet, const char *label) {
    if (facet == FACET_CHANGE)
        return strcmp(label, "kept") != 0;
    if (facet == FACET_GRADE)
        return strcmp(label, "skipped") != 0;
    return strcmp(label, "conditional") == 0 ? listing == LISTS_UNPROVED : strcmp(label, "proved") != 0;
}

/* That nothing is refuted is news, so that filter is always there. */
static void write_filters(const Page *page, Facet facet, const char *heading) {
    const char *group = FACET_NAMES[facet];
    html("<fieldset name=\"%s\"><legend>%s</legend>\n", group, heading);
    for (const Term *label = TERMS; label->group; label++) {
        if (strcmp(label->group, group) != 0 || !(has_label(page, label) || strcmp(label->name, "refuted") == 0))
            continue;
        html("<label><input type=\"checkbox\" value=\"%s:%s\"%s>", group, label->name,
             is_ticked_at_first(page->document->listing, facet, label->name) ? " checked" : "");
        html_label(group, label->name);
        html(" <span class=\"count\"></span></label>\n");
    }
    html("</fieldset>\n");
}

static bool has_contracts(const Page *page) {
    EACH(file, page->files) {
        EACH(function, file->functions) {
            if (contract_of(function->section).count > 0)
                return true;
        }
    }
    return false;
}

static void write_tab(const char *view, const char *name) {
    html("<a href=\"#%s\">%s <span class=\"count\"></span></a>\n", view, name);
}

/* The page opens on the first tab. `diff --base` judges no obligation, so its page must not say that none is refuted.
 */
static void write_header(const Page *page, bool with_contracts) {
    bool has_results = page->document->summary != NULL;
    html("<header><h1>%s</h1><nav aria-label=\"Views\">\n", page->document->project);
    if (page->document->changes)
        write_tab("changes", "Changes");
    if (has_results) {
        write_tab("findings", "Findings");
        if (with_contracts)
            write_tab("contracts", "Contracts");
        write_tab("invariants", "Invariants");
        write_tab("files", "Files");
    }
    write_tab("notation", "Notation");
    html("</nav><form role=\"search\" autocomplete=\"off\" hidden><input type=\"search\" aria-label=\"Search\" "
         "placeholder=\"Search: words, a verdict, file.c:123\" spellcheck=\"false\"><div class=\"filters\">\n");
    write_filters(page, FACET_CHANGE, "Changes");
    if (has_results)
        write_filters(page, FACET_VERDICT, "Obligations");
    write_filters(page, FACET_GRADE, "Invariants");
    html("</div></form><div id=\"status\" role=\"status\"></div></header>\n");
}

void print_html(const Document *document) {
    Page page = page_of(document);
    bool with_contracts = has_contracts(&page);
    write_head(document);
    write_header(&page, with_contracts);
    html("<main><p id=\"loading\">Loading. If this stays, the server forbids the page's script: save the file and open "
         "that.</p>\n");
    EACH(notice, document->notices)
        html("<p class=\"caution\">%s</p>\n", *notice);
    if (document->changes)
        html_changes(&page);
    if (document->summary) {
        html_findings(&page);
        if (with_contracts)
            html_contracts(&page);
        html_invariants();
        html_files(&page);
    }
    EACH(file, page.files)
        html_listing(&page, file);
    html_notation();
    html("</main><footer>Holdfast %s</footer><div id=\"tip\" role=\"tooltip\" hidden></div>\n", HOLDFAST_VERSION);
    html_index(&page);
    printf("<script type=\"module\">%s</script></body></html>\n", (const char *)PAGE_JS);
}
