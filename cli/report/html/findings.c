/* The views of findings, changes and invariants. Here stands a card for each fact that deserves one, worst first. The
 * script lists the cards that pass the filters, and adds a row for each other fact that does. */
#include "cli/report/html/html.h"

#include <string.h>

enum { MOST_CAUSES = 8 };

/* A comparison's own link leads to its card, since only that has both versions. */
static void write_card(const Page *page, const PageFact *item) {
    const Fact *fact = item->fact;
    const PageFunction *function = item->function;
    html("<noscript data-fact=\"%d\"><article class=\"card\" data-filter=\"%s:%s\"><h4>", item->number,
         FACET_NAMES[fact->facet], fact->label);
    if (fact_is_comparison(fact)) {
        html("<a class=\"title\" id=\"changes%s\" href=\"#changes%s\">", fact_anchor(item), fact_anchor(item));
        html_label(FACET_NAMES[fact->facet], fact->label);
        html(" <code>%s</code></a> <span class=\"where\">", function->section->name);
    } else {
        html("<a class=\"title\" href=\"#%s\">", fact_anchor(item));
        html_fact_head(item);
        html("</a> <span class=\"where\"><a href=\"#%s\">%s</a> ", function->anchor, function->section->name);
    }
    html_place(page, function->file->source->path, fact->line);
    html("</span></h4>\n");
    html_fact_grounds(item);
    if (fact_is_comparison(fact))
        html_comparison(page, item);
    else if (fact->trace)
        html_fact_steps(page, item);
    else
        html_excerpt(function->file, fact->line, fact->facet == FACET_VERDICT ? fact : NULL);
    html("</article></noscript>\n");
}

/* Someone wrote an assert because it matters; and a function that was edited says more than its callers do. */
static bool comes_first(const Fact *fact) {
    return fact_is_comparison(fact) ? !json_field(fact->json, "cause") : strcmp(fact->kind, "assert") == 0;
}

/* Returns how many cards it wrote. */
static int write_cards(const Page *page, const Term *label, bool are_first) {
    int count = 0;
    EACH(file, page->files) {
        EACH(item, file->facts) {
            const Fact *fact = item->fact;
            if (term_is_label_of(label, fact) && fact_has_card(fact) && comes_first(fact) == are_first) {
                write_card(page, item);
                count++;
            }
        }
    }
    return count;
}

static void write_list(const Page *page, Facet facet, const char *when_empty) {
    int count = 0;
    html("<div class=\"list\">\n");
    for (const Term *label = TERMS; label->group; label++) {
        if (strcmp(label->group, FACET_NAMES[facet]) != 0)
            continue;
        count += write_cards(page, label, true);
        count += write_cards(page, label, false);
    }
    if (count == 0)
        html("<p>%s</p>", when_empty);
    html("</div>\n");
}

/* For a reader without the script, which lists every open obligation under its cause. Only `check` gathers them. */
static void write_causes(const Page *page) {
    json_object *causes = json_field(page->document->summary, "open_by_cause");
    if (json_count(causes) == 0)
        return;
    html("<noscript><h3>Commonest causes of open obligations</h3><ul>\n");
    for (int i = 0; i < json_count(causes) && i < MOST_CAUSES; i++) {
        json_object *cause = json_item(causes, i);
        html("<li>%s ", results_cause(cause));
        html_place(page, results_text(cause, "file"), results_line(cause));
    }
    html("</ul></noscript>\n");
}

void html_findings(const Page *page) {
    html("<section class=\"view\" id=\"findings\"><h2>Findings</h2>\n");
    html_shares(page, NULL);
    write_list(page, FACET_VERDICT, "Nothing is refuted.");
    write_causes(page);
    html("</section>\n");
}

void html_invariants(void) {
    html("<section class=\"view\" id=\"invariants\"><h2>Invariants</h2><div class=\"list\">"
         "<noscript><p>Each stands in the source, below its loop.</p></noscript></div></section>\n");
}

static void write_not_compared(json_object *gaps) {
    if (json_count(gaps) == 0)
        return;
    html("<h3>Not compared <span class=\"count\">%d</span></h3><ul class=\"rows\">\n", json_count(gaps));
    for (int i = 0; i < json_count(gaps); i++) {
        json_object *gap = json_item(gaps, i);
        html("<li>");
        if (results_text(gap, "function"))
            html("<code>%s</code> ", results_text(gap, "function"));
        html("<span class=\"place\">%s</span><p class=\"note\">%s</p>\n", json_text(json_field(gap, "file"), ""),
             json_text(json_field(gap, "reason"), ""));
    }
    html("</ul>\n");
}

void html_changes(const Page *page) {
    html("<section class=\"view\" id=\"changes\"><h2>Changes</h2>\n");
    json_object *gaps = json_field(page->document->changes, "not_compared");
    if (json_count(gaps) > 0)
        html("<p class=\"caution\">Not everything was compared. The end of this list says what was not.</p>\n");
    write_list(page, FACET_CHANGE, "Nothing that was compared has changed.");
    write_not_compared(gaps);
    html("</section>\n");
}
