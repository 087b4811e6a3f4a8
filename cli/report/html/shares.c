/* The shares of the accesses that have each verdict: of the project, and in a table of its files and functions. */
#include "cli/accesses.h"
#include "cli/report/html/html.h"

#include <string.h>

static const char *const VERDICTS_BEST_FIRST[] = {"proved", "conditional", "unknown", "refuted", NULL};

/* What a row of the table is about. */
typedef struct {
    json_object *accesses;
    int refuted, unknown; /* obligations of any kind */
} Tally;

static Tally tally_new(void) {
    return (Tally){.accesses = accesses_new()};
}

static void tally_function(Tally *tally, const Section *section) {
    accesses_add(tally->accesses, section->json);
    tally->refuted += (int)results_count(section->json, NULL, "refuted");
    tally->unknown += (int)results_count(section->json, NULL, "unknown");
}

static void tally_file(Tally *tally, const PageFile *file) {
    EACH(function, file->functions)
        tally_function(tally, function->section);
}

static int count_of(json_object *counts, const char *name) {
    return json_int(json_field(counts, name), 0);
}

static void write_bar(json_object *accesses) {
    html("<span class=\"bar\" aria-hidden=\"true\">");
    for (const char *const *verdict = VERDICTS_BEST_FIRST; *verdict; verdict++) {
        if (count_of(accesses, *verdict) > 0)
            html("<i data-label=\"%s\" style=\"flex:%d\"></i>", *verdict, count_of(accesses, *verdict));
    }
    html("</span>");
}

/* A build sees few of the accesses, so that "all proved" would mislead. */
static void write_scope(const Document *document) {
    if (document->listing == LISTS_FACTS || document->listing == LISTS_CHANGES)
        html("<p class=\"quiet\">A build judges one function at a time, and of the accesses only those to arrays of "
             "known size. <code>holdfast check</code> judges them all, and finds the contracts.</p>\n");
}

void html_shares(const Page *page, const PageFile *file) {
    Tally tally = tally_new();
    EACH(each, page->files) {
        if (!file || each == file)
            tally_file(&tally, each);
    }
    int seen = count_of(tally.accesses, "seen");
    if (seen > 0) {
        html("<p class=\"shares\">");
        write_bar(tally.accesses);
        html(" <span>%d access%s</span>", seen, seen == 1 ? "" : "es");
        for (const char *const *verdict = VERDICTS_BEST_FIRST; *verdict; verdict++)
            html(" <span class=\"share\" data-label=\"%s\" data-term=\"verdict:%s\">%s %s</span>", *verdict, *verdict,
                 accesses_share(tally.accesses, *verdict), *verdict);
        html("</p>\n");
    }
    write_scope(page->document);
    json_object_put(tally.accesses);
}

static void write_share(json_object *accesses, const char *verdict) {
    enum { SORTED_PARTS = 10000 };
    int seen = count_of(accesses, "seen");
    if (seen > 0)
        html("<td data-sort=\"%d\">%s", (int)((int64_t)SORTED_PARTS * count_of(accesses, verdict) / seen),
             accesses_share(accesses, verdict));
    else
        html("<td>");
}

/* Frees the tally. */
static void write_cells(Tally tally) {
    html("<td>");
    if (count_of(tally.accesses, "seen") > 0)
        write_bar(tally.accesses);
    html("<td>%d", count_of(tally.accesses, "seen"));
    write_share(tally.accesses, "proved");
    write_share(tally.accesses, "conditional");
    html("<td data-count=\"unknown\">%d<td data-count=\"refuted\">%d\n", tally.unknown, tally.refuted);
    json_object_put(tally.accesses);
}

static void write_rows(const PageFile *file) {
    Tally whole = tally_new();
    tally_file(&whole, file);
    const char *path = file->source->path;
    html("<tbody><tr><th scope=\"rowgroup\"><a href=\"#%s\"><span class=\"folder\">%s</span>%s</a>", file->anchor,
         arena_format("%.*s", (int)(strlen(path) - strlen(file->name)), path), file->name);
    write_cells(whole);
    EACH(function, file->functions) {
        Tally tally = tally_new();
        tally_function(&tally, function->section);
        html("<tr data-function=\"%d\"><th scope=\"row\"><a href=\"#%s\">%s</a>", function->number, function->anchor,
             function->section->name);
        write_cells(tally);
    }
}

static void write_loop_totals(json_object *summary) {
    json_object *loops = json_field(summary, "loops");
    if (count_of(loops, "seen") > 0)
        html("<p class=\"quiet\">Loops: %d. With a check at run time: %d. Checks left out: %d.</p>\n",
             count_of(loops, "seen"), count_of(loops, "checked"), count_of(summary, "left_out"));
}

void html_files(const Page *page) {
    html("<section class=\"view\" id=\"files\"><h2>Files</h2>\n");
    html_shares(page, NULL);
    html("<noscript><table><thead><tr><th>Name<td><th>Accesses<th>Proved<th>Conditional<th>Unknown<th>Refuted\n");
    EACH(file, page->files)
        write_rows(file);
    html("</table></noscript>\n<p class=\"quiet\">The shares are of accesses. Unknown and Refuted count obligations of "
         "every kind.</p>\n");
    if (page->document->listing == LISTS_FACTS)
        write_loop_totals(page->document->summary);
    html("</section>\n");
}
