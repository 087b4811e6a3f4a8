/* The parts of the HTML report. The page is complete without its script, which only filters and colours. */
#ifndef HOLDFAST_CLI_REPORT_HTML_HTML_H
#define HOLDFAST_CLI_REPORT_HTML_HTML_H

#include "cli/report/report.h"

/* Prints markup. It knows only %s, whose argument is always escaped, and %d. Attributes take double quotes. */
void html(const char *format, ...) __attribute__((format(printf, 1, 2)));

extern const char *const FACET_NAMES[];

/* listing.c */
void html_fact(const Fact *fact, bool is_hidden);
void html_file(const Document *document, int number);
/* Whether facts with this label show before any filter is touched. */
bool html_shows_at_first(const Document *document, Facet facet, const char *label);

/* graph.c */
void html_graph(const Section *section);

/* page.css and page.js, which the build embeds. */
extern const unsigned char PAGE_CSS[], PAGE_JS[];

#endif
