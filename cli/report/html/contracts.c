/* A function's contract, and the view of all contracts. A conditional verdict may rest on more than the function
 * requires of its callers, such as that no other thread writes a field, so those conditions are listed with it. */
#include "cli/report/html/html.h"

#include <string.h>

static void add_clauses(ClauseList *clauses, const char *keyword, json_object *texts) {
    for (int i = 0; i < json_count(texts); i++)
        PUSH(*clauses, ((Clause){keyword, .text = json_text(json_item(texts, i), "")}));
}

static void add_use(ClauseList *clauses, const char *text, const char *source) {
    int place = 0;
    while (place < clauses->count && strcmp(clauses->at[place].text, text) != 0)
        place++;
    if (place == clauses->count)
        PUSH(*clauses, ((Clause){"assumes", .text = text}));
    clauses->at[place].source = source;
    clauses->at[place].uses++;
}

ClauseList contract_of(const Section *section) {
    ClauseList clauses = {0};
    json_object *contract = json_field(section->json, "contract");
    add_clauses(&clauses, "requires", json_field(contract, "requires"));
    EACH(fact, section->facts) {
        json_object *texts = json_field(fact->json, "requires");
        for (int i = 0; i < json_count(texts); i++)
            add_use(&clauses, json_text(json_item(texts, i), ""),
                    json_text(json_item(json_field(fact->json, "sources"), i), NULL));
    }
    add_clauses(&clauses, "ensures", json_field(contract, "ensures"));
    add_clauses(&clauses, "keeps", json_field(contract, "invariants"));
    return clauses;
}

void html_contract(ClauseList clauses) {
    if (clauses.count == 0)
        return;
    html("<ul class=\"contract\">\n");
    EACH(clause, clauses) {
        html("<li><b data-term=\"clause:%s\">%s</b> <span><code class=\"formula\">%s</code>", clause->keyword,
             clause->keyword, clause->text);
        if (clause->source)
            html(" <span class=\"quiet\"><span data-term=\"source:%s\">%s</span>, for %d obligation%s</span>",
                 clause->source, clause->source, clause->uses, clause->uses == 1 ? "" : "s");
        html("</span>\n");
    }
    html("</ul>\n");
}

void html_contracts(const Page *page) {
    html(
        "<section class=\"view\" id=\"contracts\"><h2>Contracts</h2>\n"
        "<p>Conditional verdicts hold as long as callers keep these. A precondition that a function was never meant to "
        "have may hide a bug.</p><div class=\"list\">\n");
    EACH(file, page->files) {
        EACH(function, file->functions) {
            ClauseList clauses = contract_of(function->section);
            if (clauses.count == 0)
                continue;
            html("<noscript data-function=\"%d\"><article class=\"card\"><h3><a class=\"title\" href=\"#%s\">"
                 "<code>%s</code></a> <span class=\"where\">",
                 function->number, function->anchor, function->section->name);
            html_place(page, file->source->path, function->section->line);
            html("</span></h3>\n");
            html_contract(clauses);
            html("</article></noscript>\n");
        }
    }
    html("</div></section>\n");
}
