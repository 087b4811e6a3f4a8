/* A file's part of the page: each function's source, cut into rows at the lines that have facts, with the facts beside
 * each row. */
#include "cli/report/html/html.h"

#include <string.h>

/* A longer stretch without facts is folded, but for the context at its ends. */
enum { LONGEST_UNFOLDED = 24, CONTEXT = 6 };

const char *const FACET_NAMES[] = {"change", "grade", "verdict"};

bool html_shows_at_first(const Document *document, Facet facet, const char *label) {
    if (facet == FACET_CHANGE)
        return strcmp(label, "kept") != 0;
    if (document->listing == LISTS_REFUTED)
        return facet == FACET_VERDICT && (strcmp(label, "refuted") == 0 || strcmp(label, "unknown") == 0);
    if (document->listing == LISTS_UNPROVED)
        return facet == FACET_VERDICT && strcmp(label, "proved") != 0;
    return document->listing == LISTS_FACTS;
}

/* A browser would break a line after the hyphen of `s->length`, so such a word is kept together. */
static void write_code(const char *text) {
    html("<code>");
    while (*text) {
        size_t length = *text == ' ' ? 1 : strcspn(text, " ");
        const char *word = arena_format("%.*s", (int)length, text);
        html(length > 1 && strchr(word, '-') ? "<span class=\"word\">%s</span>" : "%s", word);
        text += length;
    }
    html("</code>");
}

static void write_values(const char *kind, const char *lead, const char *values) {
    if (!values)
        return;
    html("<p class=\"%s\">%s ", kind, lead);
    write_code(values);
    html("</p>");
}

void html_fact(const Fact *fact, bool is_hidden) {
    html("<div class=\"fact\" data-filter=\"%s:%s\"%s><span class=\"label\" data-label=\"%s\">%s</span><div>",
         FACET_NAMES[fact->facet], fact->label, is_hidden ? " hidden" : "", fact->label, fact->label);
    html("<span class=\"kind\">%s</span> ", fact->kind);
    if (fact->expr)
        write_code(fact->expr);
    if (fact->injected)
        html(" <span class=\"kind\">checked at run time</span>");
    write_values("values", "where", fact->values);
    write_values("inputs", "on the input", fact->inputs);
    if (fact->note)
        html("<p>%s</p>", fact->note);
    for (int i = 0; i < json_count(fact->trace); i++) {
        json_object *call = json_item(fact->trace, i);
        html("<p class=\"call\">%s:%d: %s</p>", results_text(call, "file"), results_line(call),
             results_call(fact->trace, i));
    }
    html("</div></div>\n");
}

static void write_lines(const SourceFile *file, int first, int last) {
    for (int line = first; line <= last; line++)
        html("<div class=\"line\" data-line=\"%d\"><code>%s</code></div>\n", line, source_file_line(file, line));
}

static void write_source(const SourceFile *file, int first, int last) {
    last = last < file->lines.count ? last : file->lines.count;
    html("<div class=\"source\">");
    if (!source_file_line(file, first)) {
        html(first > 0 ? "<div class=\"absent\">line %d</div>" : "<div class=\"absent\">no line</div>", first);
    } else if (last - first < LONGEST_UNFOLDED) {
        write_lines(file, first, last);
    } else {
        write_lines(file, first, first + CONTEXT - 1);
        html("<details class=\"fold\"><summary>%d more lines</summary>", last - first + 1 - 2 * CONTEXT);
        write_lines(file, first + CONTEXT, last - CONTEXT);
        html("</details>");
        write_lines(file, last - CONTEXT + 1, last);
    }
    html("</div>");
}

static void write_rows(const Document *document, const SourceFile *file, const Section *section, const char *id) {
    const Fact *fact = section->facts.at;
    const Fact *end = fact + section->facts.count;
    if (section->line < fact->line && source_file_line(file, section->line)) {
        html("<div class=\"row\">");
        write_source(file, section->line, fact->line - 1);
        html("<div class=\"facts\"></div></div>\n");
    }
    while (fact < end) {
        const Fact *next = fact;
        while (next < end && next->line == fact->line)
            next++;
        html("<div class=\"row\" id=\"%s-%d\">", id, fact->line);
        write_source(file, fact->line, next < end ? next->line - 1 : section->last_line);
        html("<div class=\"facts\">");
        for (; fact < next; fact++)
            html_fact(fact, !html_shows_at_first(document, fact->facet, fact->label));
        html("</div></div>\n");
    }
}

void html_file(const Document *document, int number) {
    const SourceFile *file = &document->files.at[number];
    html("<section class=\"file\" id=\"f%d\"><h2>%s</h2>\n", number, file->path);
    if (file->caution)
        html("<p class=\"caution\">%s</p>\n", file->caution);
    for (int i = 0; i < file->sections.count; i++) {
        const Section *section = &file->sections.at[i];
        if (section->facts.count == 0)
            continue;
        html("<article class=\"function\" data-place=\"%s %s\"><h3>%s", file->path, section->name, section->name);
        if (section->skipped)
            html(" <span class=\"kind\">skipped: %s</span>", section->skipped);
        html("</h3>\n");
        write_rows(document, file, section, arena_format("f%d-%d", number, i));
        html_graph(section);
        html("</article>\n");
    }
    html("</section>\n");
}
