/* The parts of the HTML report: one page with several views, of which its script shows one at a time.
 *
 * A browser takes seconds to build the elements of 100,000 lines. So whatever is large stands in a <noscript>, which a
 * browser that runs scripts keeps as plain text, and the script builds each part when the reader comes to it. A browser
 * without scripts shows every view, one below the other. */
#ifndef HOLDFAST_CLI_REPORT_HTML_HTML_H
#define HOLDFAST_CLI_REPORT_HTML_HTML_H

#include "cli/report/report.h"

/* A document's files, functions and facts, each with the name by which a link finds it. The script knows functions and
 * facts by their numbers, which count through the whole page. */
typedef struct PageFile PageFile;

typedef struct {
    const Section *section;
    const PageFile *file;
    const char *anchor;
    int number;
} PageFunction;

typedef struct {
    const Fact *fact;
    const PageFunction *function;
    const char *key; /* its anchor is its function's, "!" and this */
    int number;
} PageFact;

struct PageFile {
    const SourceFile *source;
    const char *anchor;
    const char *name; /* without its folders, unless another file has that name too */
    LIST(PageFunction) functions;
    LIST(PageFact) facts;
    bool *is_linked; /* by line; only these lines get an id, which keeps the page small */
};

typedef struct {
    const Document *document;
    LIST(PageFile) files;
} Page;

/* A word of the report that needs explaining. */
typedef struct {
    const char *group; /* a facet's name for a label; else "kind", "source" or "formula" */
    const char *name, *meaning;
} Term;

/* markup.c: prints markup. It knows only %s, whose argument is always escaped, and %d. Attributes take double quotes.
 */
void html(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* anchors.c */
Page page_of(const Document *document);
/* NULL when the page has no such file. */
const PageFile *page_file(const Page *page, const char *path);
/* The anchor of a line, or of the file when it has no such line. Ask before the line itself is written. */
const char *line_anchor(const PageFile *file, int line);
const char *fact_anchor(const PageFact *item);
/* A link that reads "a.c:12". */
void html_place(const Page *page, const char *path, int line);

/* notation.c. The terms end with a NULL group, and each facet's labels are listed worst first. */
extern const char *const FACET_NAMES[];
extern const Term TERMS[];
bool term_is_label_of(const Term *term, const Fact *fact);
void html_label(const char *group, const char *name);
void html_notation(void);

/* source.c */
/* A line of source. `marked` is a fact whose expression is picked out, or NULL. */
void html_code(const char *text, const Fact *marked);
/* The lines around `line`, which stands out. */
void html_excerpt(const PageFile *file, int line, const Fact *marked);

/* fact.c */
/* What it is about: its expression, an assert as it is written, or else an obligation's line. May be NULL. */
const char *fact_subject(const PageFact *item);
const char *fact_kind(const Fact *fact);
bool fact_is_comparison(const Fact *fact);
/* Whether the lists show it in full, and not as one row. */
bool fact_has_card(const Fact *fact);
/* As "checked at run time", or NULL. */
const char *fact_aside(const Fact *fact);
/* One that has no card, for a reader without the script. The script makes its own from the index. */
void html_fact_in_brief(const PageFact *item);
/* The parts of a card. */
void html_fact_head(const PageFact *item);
void html_fact_grounds(const PageFact *item);
void html_fact_steps(const Page *page, const PageFact *item);

/* findings.c: the views that list facts. */
void html_invariants(void);
void html_findings(const Page *page);
void html_changes(const Page *page);

/* comparison.c: the two versions of a function, from one of the `changes` of `diff`. */
void html_comparison(const Page *page, const PageFact *item);

/* contracts.c */
typedef struct {
    const char *keyword, *text;
    const char *source; /* of a precondition; may be NULL */
    int uses;           /* how many conditional obligations rest on it */
} Clause;

typedef LIST(Clause) ClauseList;

ClauseList contract_of(const Section *section);
void html_contract(ClauseList clauses);
void html_contracts(const Page *page);

/* shares.c: how many accesses are proved, in one file or with NULL in all; and the view with the table of them. */
void html_shares(const Page *page, const PageFile *file);
void html_files(const Page *page);

/* listing.c */
void html_listing(const Page *page, const PageFile *file);

/* graph.c */
void html_graphs(const PageFunction *function);

/* index.c */
void html_index(const Page *page);

/* page.css and the files of script/, which the build embeds. */
extern const unsigned char PAGE_CSS[], PAGE_JS[];

#endif
