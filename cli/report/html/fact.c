/* One fact, as the lists and the source show it: what it says, what that rests on, and the calls that lead to it. */
#include "cli/excerpt.h"
#include "cli/report/html/html.h"

#include <string.h>

static bool is_assert(const Fact *fact) {
    return fact->facet == FACET_VERDICT && strcmp(fact->kind, "assert") == 0;
}

const char *fact_subject(const PageFact *item) {
    enum { LONGEST_QUOTED = 100 };
    const Fact *fact = item->fact;
    const char *text = source_file_line(item->function->file->source, fact->line);
    if (fact->expr || !text || fact->facet != FACET_VERDICT)
        return fact->expr;
    if (is_assert(fact))
        return excerpt_of_assert(text, fact->column);
    text += strspn(text, " \t");
    return strlen(text) > LONGEST_QUOTED ? arena_format("%.*s ...", LONGEST_QUOTED, text) : text;
}

bool fact_is_comparison(const Fact *fact) {
    return fact->facet == FACET_CHANGE && strcmp(fact->kind, "function") == 0;
}

bool fact_has_card(const Fact *fact) {
    if (fact->facet == FACET_CHANGE)
        return strcmp(fact->label, "kept") != 0;
    if (fact->facet != FACET_VERDICT)
        return false;
    bool deserves_a_look = is_assert(fact) || json_field(fact->json, "fails_from");
    return strcmp(fact->label, "refuted") == 0 || (strcmp(fact->label, "unknown") == 0 && deserves_a_look);
}

/* "proved null" would read as the opposite of what is meant. */
const char *fact_kind(const Fact *fact) {
    return strcmp(fact->kind, "null") == 0 ? "null check" : fact->kind;
}

const char *fact_aside(const Fact *fact) {
    const char *loop = fact->loop > 0 ? arena_format("of loop %d on this line", fact->loop) : NULL;
    if (!fact->injected)
        return loop;
    return loop ? arena_format("%s, checked at run time", loop) : "checked at run time";
}

/* Most facts are proved or conditional accesses, of which the function's contract gives the conditions. */
void html_fact_in_brief(const PageFact *item) {
    const Fact *fact = item->fact;
    html("%s %s", fact->label, fact_kind(fact));
    if (fact_subject(item))
        html(" <code>%s</code>", fact_subject(item));
    if (fact_aside(fact))
        html(" %s", fact_aside(fact));
    if (fact->note && strcmp(fact->label, "conditional") != 0)
        html(": %s", fact->note);
}

void html_fact_head(const PageFact *item) {
    const Fact *fact = item->fact;
    html_label(FACET_NAMES[fact->facet], fact->label);
    html(" <span class=\"kind\">%s</span>", fact_kind(fact));
    const char *subject = fact_subject(item);
    if (subject)
        html(fact->facet == FACET_VERDICT ? " <code>%s</code>" : " <code class=\"formula\">%s</code>", subject);
}

static void write_note(const char *text) {
    if (text)
        html("<p class=\"note\">%s</p>", text);
}

static void write_values(const char *lead, json_object *values) {
    if (!json_object_is_type(values, json_type_object) || json_object_object_length(values) == 0)
        return;
    html("<p class=\"values\"><b>%s</b>", lead);
    json_object_iter value;
    json_object_object_foreachC(values, value) {
        html(" <code class=\"formula\">%s = %s</code>", value.key, value_text(value.val));
    }
    html("</p>");
}

static void write_text(const char *lead, const char *text) {
    if (text)
        html("<p class=\"values\"><b>%s</b> <span class=\"note\">%s</span></p>", lead, text);
}

static void write_reproducer(json_object *holder) {
    write_text("Reproducer", results_text(holder, "reproducer"));
    write_text("No reproducer", results_text(holder, "no_reproducer"));
}

static void write_obligation_grounds(json_object *obligation) {
    const char *failure = results_text_is(obligation, "verdict", "refuted") ? results_failure(obligation) : NULL;
    const char *index = results_bad_index(obligation);
    write_note(failure && index ? arena_format("%s: %s", failure, index) : failure);
    write_note(results_text(obligation, "reason"));
    write_note(results_text(obligation, "explanation"));
    write_values("Input", json_field(obligation, "inputs"));
    if (results_doubt(obligation)) {
        write_values("Fails from", json_field(obligation, "fails_from"));
        write_note("no caller is known to pass that");
    }
    write_reproducer(obligation);
}

void html_fact_grounds(const PageFact *item) {
    const Fact *fact = item->fact;
    if (fact->facet == FACET_VERDICT) {
        write_obligation_grounds(fact->json);
        return;
    }
    write_note(fact->note);
    if (results_text(fact->json, "cause"))
        write_note(arena_format("it was not edited, and owes this to `%s`", results_text(fact->json, "cause")));
    write_text("Old name", results_text(fact->json, "old_name"));
    write_values("Where", json_field(fact->json, "values"));
    write_values("Input", json_field(fact->json, "inputs"));
    write_text("Old", results_text(fact->json, "old"));
    write_text("New", results_text(fact->json, "new"));
    write_reproducer(fact->json);
}

void html_fact_steps(const Page *page, const PageFact *item) {
    json_object *trace = item->fact->trace;
    html("<ol class=\"steps\">\n");
    for (int i = 0; i < json_count(trace); i++) {
        json_object *call = json_item(trace, i);
        const char *path = results_text(call, "file");
        html("<li><p><span class=\"call\">%s</span> ", results_call(trace, i));
        html_place(page, path, results_line(call));
        html("</p>");
        json_object *arguments = json_field(call, "arguments");
        if (json_object_is_type(arguments, json_type_object) && json_object_object_length(arguments) > MOST_ASSIGNMENTS)
            write_values("With", arguments);
        html_excerpt(page_file(page, path), results_line(call), i == json_count(trace) - 1 ? item->fact : NULL);
    }
    html("</ol>\n");
}
