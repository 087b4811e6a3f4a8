/* Prints the HTML report: filters and files at the side; then the totals, what changed, and each file's listing. The
 * page loads nothing, and its policy lets no script run but its own. */
#include "cli/report/html/html.h"
#include "common/json_fields.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Facet facet;
    const char *label, *meaning;
} Filter;

static const Filter FILTERS[] = {
    {FACET_CHANGE, "broken", "A run from the function's entry violates this accepted fact"},
    {FACET_CHANGE, "unproved", "Accepted, and now neither proved nor refuted"},
    {FACET_CHANGE, "unmatched", "Accepted, but what it speaks of is no longer there"},
    {FACET_CHANGE, "gained", "Proved now, and not in the baseline"},
    {FACET_CHANGE, "kept", "Accepted, and still proved"},
    {FACET_GRADE, "proved", "Holds in every run without undefined behaviour"},
    {FACET_GRADE, "necessary", "Without it the code is certain to fail"},
    {FACET_GRADE, "baseline", "Accepted and no longer proved, so it gets a check"},
    {FACET_GRADE, "suggested", "Written by a language model; neither proved nor refuted"},
    {FACET_GRADE, "skipped", "A loop with no fact"},
    {FACET_VERDICT, "refuted", "Fails for the input shown"},
    {FACET_VERDICT, "unknown", "Neither proved nor refuted"},
    {FACET_VERDICT, "conditional", "Holds when callers keep the preconditions shown"},
    {FACET_VERDICT, "proved", "Holds for every input"},
    {FACET_COUNT, NULL, NULL},
};

static bool passes(const Fact *fact, Facet facet, const char *label) {
    return fact->facet == facet && strcmp(fact->label, label) == 0;
}

static int count_facts(const Document *document, Facet facet, const char *label) {
    int count = 0;
    EACH(file, document->files) {
        EACH(section, file->sections) {
            EACH(fact, section->facts)
                count += passes(fact, facet, label);
        }
    }
    return count;
}

static bool has_facts(const SourceFile *file) {
    EACH(section, file->sections) {
        if (section->facts.count > 0)
            return true;
    }
    return false;
}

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
    html("<svg class=\"definitions\"><marker id=\"arrow\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" markerWidth=\"8\" "
         "markerHeight=\"8\" markerUnits=\"userSpaceOnUse\" orient=\"auto\"><path d=\"M0 1L8 4L0 "
         "7z\"/></marker></svg>\n");
}

static void write_filters(const Document *document, Facet facet, const char *heading) {
    html("<fieldset><legend>%s</legend>\n", heading);
    for (const Filter *filter = FILTERS; filter->label; filter++) {
        if (filter->facet != facet)
            continue;
        html("<label title=\"%s\"><input type=\"checkbox\" value=\"%s:%s\"%s>"
             "<span class=\"label\" data-label=\"%s\">%s</span><span class=\"count\">%d</span></label>\n",
             filter->meaning, FACET_NAMES[facet], filter->label,
             html_shows_at_first(document, facet, filter->label) ? " checked" : "", filter->label, filter->label,
             count_facts(document, facet, filter->label));
    }
    html("</fieldset>\n");
}

static void write_side(const Document *document) {
    html("<aside><p class=\"brand\">Holdfast</p><form hidden>"
         "<input type=\"search\" placeholder=\"File, function or fact\" aria-label=\"Search\">\n");
    if (document->changes)
        write_filters(document, FACET_CHANGE, "Against the baseline");
    write_filters(document, FACET_GRADE, "Checks by grade");
    write_filters(document, FACET_VERDICT, "Obligations by verdict");
    html("</form><nav><h2>Files</h2>\n");
    for (int i = 0; i < document->files.count; i++) {
        const SourceFile *file = &document->files.at[i];
        const char *slash = strrchr(file->path, '/');
        if (has_facts(file))
            html("<a href=\"#f%d\" title=\"%s\"><span>%s</span><span class=\"count\"></span></a>\n", i, file->path,
                 slash ? slash + 1 : file->path);
    }
    html("</nav></aside>\n");
}

static void write_total(int count, const char *label, const char *text) {
    html("<li data-label=\"%s\">%s <b>%d</b>\n", count > 0 ? label : "", text, count);
}

static void write_totals(const Document *document) {
    json_object *loops = json_field(document->summary, "loops");
    json_object *obligations = json_field(document->summary, "obligations");
    html("<header><h1>%s</h1><ul class=\"totals\">\n", document->project);
    if (document->changes) {
        write_total(count_facts(document, FACET_CHANGE, "broken"), "broken", "Facts broken");
        write_total(count_facts(document, FACET_CHANGE, "kept"), "", "Kept");
    }
    write_total(json_int(json_field(loops, "seen"), 0), "", "Loops");
    write_total(json_int(json_field(loops, "checked"), 0), "", "With a check");
    if (json_int(json_field(document->summary, "left_out"), 0) > 0)
        write_total(json_int(json_field(document->summary, "left_out"), 0), "", "Checks left out");
    write_total(json_int(json_field(obligations, "proved"), 0), "proved", "Obligations proved");
    write_total(json_int(json_field(obligations, "conditional"), 0), "conditional", "Conditional");
    write_total(json_int(json_field(obligations, "refuted"), 0), "refuted", "Refuted");
    write_total(json_int(json_field(obligations, "unknown"), 0), "unknown", "Unknown");
    int skipped = json_int(json_field(json_field(document->summary, "functions"), "skipped"), 0);
    if (skipped > 0)
        write_total(skipped, "", "Functions skipped");
    html("</ul></header>\n");
    EACH(notice, document->notices)
        html("<p class=\"caution\">%s</p>\n", *notice);
}

/* Only `check` gathers them. */
static void write_causes(const Document *document) {
    enum { MOST_CAUSES = 8 };
    json_object *causes = json_field(document->summary, "open_by_cause");
    if (json_count(causes) == 0)
        return;
    html("<section id=\"causes\"><h2>Commonest causes of open obligations</h2><ul>\n");
    for (int i = 0; i < json_count(causes) && i < MOST_CAUSES; i++)
        html("<li>%s\n", results_cause(json_item(causes, i)));
    html("</ul></section>\n");
}

static void open_change(const Document *document, int file_number, int section_number, int line) {
    const SourceFile *file = &document->files.at[file_number];
    const char *function = file->sections.at[section_number].name;
    const char *text = source_file_line(file, line);
    html("<div class=\"change\" data-place=\"%s %s\"><p><a href=\"#f%d-%d-%d\">%s%s</a> <b>%s</b>", file->path,
         function, file_number, section_number, line, file->path, line > 0 ? arena_format(":%d", line) : "", function);
    if (text)
        html(" <code>%s</code>", text + strspn(text, " \t"));
    html("</p>\n");
}

/* The facts of one line share a heading. */
static void write_function_changes(const Document *document, int file_number, int section_number, const char *label) {
    const Fact *previous = NULL;
    EACH(fact, document->files.at[file_number].sections.at[section_number].facts) {
        if (!passes(fact, FACET_CHANGE, label))
            continue;
        if (previous && previous->line != fact->line)
            html("</div>\n");
        if (!previous || previous->line != fact->line)
            open_change(document, file_number, section_number, fact->line);
        html_fact(fact, false);
        previous = fact;
    }
    if (previous)
        html("</div>\n");
}

static void write_changes(const Document *document) {
    static const char *const worst_first[] = {"broken", "unproved", "unmatched", "gained", NULL};
    int count = 0;
    html("<section id=\"changes\"><h2>What changed</h2><div class=\"changes\">\n");
    for (const char *const *label = worst_first; *label; label++) {
        count += count_facts(document, FACET_CHANGE, *label);
        for (int f = 0; f < document->files.count; f++) {
            for (int s = 0; s < document->files.at[f].sections.count; s++)
                write_function_changes(document, f, s, *label);
        }
    }
    if (count == 0)
        html("<p>Nothing: every fact that was compared is kept.</p>");
    html("</div></section>\n");
}

void print_html(const Document *document) {
    write_head(document);
    write_side(document);
    html("<main>");
    write_totals(document);
    write_causes(document);
    if (document->changes)
        write_changes(document);
    for (int i = 0; i < document->files.count; i++) {
        if (has_facts(&document->files.at[i]))
            html_file(document, i);
    }
    html("<p id=\"nothing\" hidden>No fact passes the filters.</p><footer>Holdfast %s</footer></main>\n",
         HOLDFAST_VERSION);
    printf("<script>%s</script></body></html>\n", (const char *)PAGE_JS);
}
