/* A file's view: its whole source, each line shaded by its worst verdict and followed by its facts, and each function
 * headed by its contract. It is cut into blocks, which the script builds one by one. */
#include "cli/report/html/html.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DECLARING_LINES = 4 };

/* Both lists are in the order of the source. A function's lines may hold another's, as with a Java lambda. */
typedef struct {
    const Page *page;
    const PageFile *file;
    const PageFact *fact, *facts_end; /* the next one to write */
    int line;                         /* likewise */
} Cursor;

static int compare_numbers(int left, int right) {
    return (left > right) - (left < right);
}

/* A fact with no line, as of a loop that is gone, stands at its function. */
static int line_of(const PageFact *item) {
    return item->fact->line > 0 ? item->fact->line : item->function->section->line;
}

static int facts_by_line(const void *left_item, const void *right_item) {
    const PageFact *left = left_item;
    const PageFact *right = right_item;
    int order = compare_numbers(line_of(left), line_of(right));
    return order ? order : compare_numbers(left->number, right->number);
}

static int functions_by_line(const void *left_item, const void *right_item) {
    const PageFunction *left = left_item;
    const PageFunction *right = right_item;
    int order = compare_numbers(left->section->line, right->section->line);
    return order ? order : compare_numbers(left->number, right->number);
}

static void write_fact(const Page *page, const PageFact *item) {
    const Fact *fact = item->fact;
    html("<li data-fact=\"%d\"", item->number);
    if (!fact_has_card(fact)) {
        html(">");
        html_fact_in_brief(item);
        return;
    }
    html(" id=\"%s\" data-filter=\"%s:%s\"><p class=\"head\">", fact_anchor(item), FACET_NAMES[fact->facet],
         fact->label);
    html_fact_head(item);
    if (fact_is_comparison(fact))
        html(" <a href=\"#changes%s\">See the change</a>", fact_anchor(item));
    html("</p>");
    html_fact_grounds(item);
    if (fact->trace)
        html_fact_steps(page, item);
    html("\n");
}

static const Fact *worst_obligation(const PageFact *items, const PageFact *end) {
    const Fact *worst = NULL;
    for (const PageFact *item = items; item < end; item++) {
        const Fact *fact = item->fact;
        bool is_obligation = fact->facet == FACET_VERDICT && fact->json;
        if (is_obligation && (!worst || results_rank(fact->json) < results_rank(worst->json)))
            worst = fact;
    }
    return worst;
}

static void write_line(Cursor *cursor, int line) {
    const PageFact *end = cursor->fact;
    while (end < cursor->facts_end && line_of(end) == line)
        end++;
    const Fact *worst = worst_obligation(cursor->fact, end);
    const char *text = source_file_line(cursor->file->source, line);
    html("<div class=\"line\" data-line=\"%d\"", line);
    if (text && cursor->file->is_linked[line])
        html(" id=\"%s\"", line_anchor(cursor->file, line));
    if (worst)
        html(" data-label=\"%s\"", worst->label);
    html(">");
    bool is_finding = worst && (strcmp(worst->label, "refuted") == 0 || strcmp(worst->label, "unknown") == 0);
    if (text)
        html_code(text, is_finding ? worst : NULL);
    else
        html("<i>not shown</i>");
    html("</div>\n");
    if (cursor->fact == end)
        return;
    html("<ul class=\"facts\">\n");
    for (; cursor->fact < end; cursor->fact++)
        write_fact(cursor->page, cursor->fact);
    html("</ul>\n");
}

/* Where the text is missing, only the lines that have facts are written. */
static void write_lines_through(Cursor *cursor, int last) {
    for (; cursor->line <= last && cursor->line <= cursor->file->source->lines.count; cursor->line++)
        write_line(cursor, cursor->line);
    while (cursor->fact < cursor->facts_end && line_of(cursor->fact) <= last)
        write_line(cursor, line_of(cursor->fact));
}

static bool may_begin_declaration(const char *text) {
    size_t length = text ? strlen(text) : 0;
    while (length > 0 && strchr(" \t", text[length - 1]))
        length--;
    return length > 0 && !strchr(";{}/\\", text[length - 1]) && !strchr("#/*", text[strspn(text, " \t")]);
}

/* A function's line is that of its name. Its result type or an annotation may stand on the lines above. */
static int first_line_of(const PageFunction *function) {
    int line = function->section->line;
    for (int i = 0; i < MOST_DECLARING_LINES && line > 1; i++) {
        if (may_begin_declaration(source_file_line(function->file->source, line - 1)))
            line--;
    }
    return line;
}

static void write_heading(const PageFunction *function) {
    const Section *section = function->section;
    html("<div class=\"function\" id=\"%s\"><h3><a href=\"#%s\">%s</a></h3>\n", function->anchor, function->anchor,
         section->name);
    if (json_flag(section->json, "compilations_differ"))
        html("<p class=\"quiet\">Compiled more than once, with different results. Each obligation is shown at its "
             "worst.</p>\n");
    html_contract(contract_of(section));
    html_graphs(function);
    html("</div>\n");
}

/* `function` is NULL for what comes before the first. Until it is built, a block takes the room of its lines. */
static void open_block(const PageFunction *function, int lines, int last) {
    html("<div class=\"block\" data-last=\"%d\" style=\"--lines:%d\"", last, lines > 0 ? lines : 0);
    if (function)
        html(" data-function=\"%d\"", function->number);
    html("><noscript>");
    if (function)
        write_heading(function);
}

static void write_block(Cursor *cursor, const PageFunction *function, int last) {
    int known = cursor->file->source->lines.count;
    open_block(function, (last < known ? last : known) - cursor->line + 1, last);
    write_lines_through(cursor, last);
    html("</noscript></div>\n");
}

/* Only a change names a function that has no line. */
static void write_gone_function(Cursor *cursor, const PageFunction *function) {
    open_block(function, 0, 0);
    html("<ul class=\"facts\">\n");
    for (; cursor->fact < cursor->facts_end && cursor->fact->function == function && line_of(cursor->fact) < 1;
         cursor->fact++)
        write_fact(cursor->page, cursor->fact);
    html("</ul></noscript></div>\n");
}

static void *sorted_copy(const void *items, int count, size_t size, int (*compare)(const void *, const void *)) {
    void *copy = arena_allocate(NULL, size * (size_t)(count + 1));
    if (count > 0)
        qsort(memcpy(copy, items, size * (size_t)count), (size_t)count, size, compare);
    return copy;
}

void html_listing(const Page *page, const PageFile *file) {
    html("<section class=\"view file\" id=\"%s\"><h2>%s</h2>\n", file->anchor, file->source->path);
    if (file->source->caution)
        html("<p class=\"caution\">%s</p>\n", file->source->caution);
    if (page->document->summary) {
        html_shares(page, file);
        html("<p class=\"quiet signs\">The button beside a line shows all its facts. It gives their number and the "
             "worst "
             "verdict: ✓ proved, <b>if</b> conditional, <b>?</b> unknown, ✗ refuted.</p>\n");
    }

    int count = file->functions.count;
    const PageFunction *functions = sorted_copy(file->functions.at, count, sizeof *functions, functions_by_line);
    const PageFact *facts = sorted_copy(file->facts.at, file->facts.count, sizeof *facts, facts_by_line);
    Cursor cursor = {page, file, facts, facts + file->facts.count, .line = 1};
    html("<div class=\"source\">\n");
    const PageFunction *previous = NULL;
    for (const PageFunction *function = functions; function < functions + count; function++) {
        if (function->section->line < 1) {
            write_gone_function(&cursor, function);
        } else {
            write_block(&cursor, previous, first_line_of(function) - 1);
            previous = function;
        }
    }
    write_block(&cursor, previous, INT_MAX);
    html("</div></section>\n");
}
