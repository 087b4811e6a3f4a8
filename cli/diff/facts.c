/* The pinned facts in the output of `diff`. */
#include "cli/diff/diff.h"
#include "common/json_fields.h"

#include <string.h>

static void print_named_values(const char *label, json_object *values) {
    const char *text = assignments_text(values);
    if (text)
        print_line("    %s %s", label, text);
}

static void print_source_line(const Arguments *arguments, json_object *fact) {
    SourceFile file = {.path = results_text(fact, "file")};
    source_file_read(&file, source_root(arguments), NULL);
    const char *text = source_file_line(&file, results_line(fact));
    if (text)
        print_line("    %d | %s", results_line(fact), text + strspn(text, " \t"));
}

static void print_fact(const Arguments *arguments, json_object *fact) {
    const char *place = results_text(fact, "file");
    if (results_line(fact) > 0)
        place = arena_format("%s:%d", place, results_line(fact));
    print_line("%s: %s: %s: %s %s", place, results_text(fact, "status"), results_text(fact, "function"),
               results_text(fact, "kind"), results_text(fact, "expr"));
    if (!results_text_is(fact, "status", "broken"))
        return;
    print_source_line(arguments, fact);
    print_named_values("with", json_field(fact, "values"));
    print_named_values("from", json_field(fact, "inputs"));
}

static int count_of(json_object *answer, const char *status) {
    return json_int(json_field(json_field(answer, "summary"), status), 0);
}

void facts_print(const Arguments *arguments, json_object *answer) {
    json_object *facts = json_field(answer, "facts");
    for (int i = 0; i < json_count(facts); i++) {
        if (!results_text_is(json_item(facts, i), "status", "kept"))
            print_fact(arguments, json_item(facts, i));
    }
    print_line("%d broken, %d unproved, %d unmatched, %d gained, %d kept", count_of(answer, "broken"),
               count_of(answer, "unproved"), count_of(answer, "unmatched"), count_of(answer, "gained"),
               count_of(answer, "kept"));
}

static bool is_proved_same(json_object *fact, json_object *comparison) {
    json_object *changes = json_field(comparison, "changes");
    bool is_same = false;
    for (int i = 0; i < json_count(changes); i++) {
        json_object *change = json_item(changes, i);
        if (!results_text_is(change, "function", results_text(fact, "function")) ||
            !results_text_is(change, "file", results_text(fact, "file")))
            continue;
        /* A fact does not say which of several overloads it is about. */
        if (!results_text_is(change, "status", "same"))
            return false;
        is_same = true;
    }
    return is_same;
}

/* Such a fact spoke of how the function went about its work, and that is no longer there. */
void facts_forgive(json_object *answer, json_object *comparison) {
    json_object *facts = json_field(answer, "facts");
    json_object *summary = json_field(answer, "summary");
    for (int i = 0; i < json_count(facts); i++) {
        json_object *fact = json_item(facts, i);
        if (!results_text_is(fact, "status", "broken") || !is_proved_same(fact, comparison))
            continue;
        json_set_text(fact, "status", "unmatched");
        json_object_object_del(fact, "values");
        json_object_object_del(fact, "inputs");
        json_set_int(summary, "broken", count_of(answer, "broken") - 1);
        json_set_int(summary, "unmatched", count_of(answer, "unmatched") + 1);
    }
}
