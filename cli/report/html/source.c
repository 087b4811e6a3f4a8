/* Quotes source: one line, or the few around a finding. */
#include "cli/excerpt.h"
#include "cli/report/html/html.h"

#include <string.h>

enum { LINES_BEFORE = 2, LINES_AFTER = 1 };

void html_code(const char *text, const Fact *marked) {
    const char *start = marked ? excerpt_find(text, marked->column, marked->expr) : NULL;
    /* A store's column is that of its `=`. */
    start = marked && !start ? excerpt_find(text, 0, marked->expr) : start;
    if (start)
        html("<code>%s<mark>%s</mark>%s</code>", arena_format("%.*s", (int)(start - text), text), marked->expr,
             start + strlen(marked->expr));
    else
        html("<code>%s</code>", text);
}

void html_excerpt(const PageFile *file, int line, const Fact *marked) {
    if (!file || !source_file_line(file->source, line))
        return;
    html("<div class=\"source\">");
    for (int shown = line - LINES_BEFORE; shown <= line + LINES_AFTER; shown++) {
        const char *text = source_file_line(file->source, shown);
        if (!text)
            continue;
        html("<div class=\"%s\" data-line=\"%d\">", shown == line ? "line here" : "line", shown);
        html_code(text, shown == line ? marked : NULL);
        html("</div>");
    }
    html("</div>\n");
}
