/* Prints the changes for a terminal: a line for each function that was edited, worst first, and one for the callers
 * that share its fate. */
#include "cli/diff/diff.h"
#include "cli/excerpt.h"
#include "common/json_fields.h"
#include "common/record_set.h"

#include <string.h>

static int count_of(json_object *answer, const char *status) {
    return json_int(json_field(json_field(json_field(answer, "summary"), "changes"), status), 0);
}

const char *changes_total(json_object *answer) {
    int all = json_count(json_field(answer, "changes"));
    int left_out = json_count(json_field(answer, "not_compared"));
    const char *text = arena_format("%d function%s changed, %d decided", all, all == 1 ? "" : "s",
                                    all - count_of(answer, "undecided"));
    const char *gap = ": ";
    for (const char *const *status = CHANGE_STATUSES; *status; status++) {
        if (count_of(answer, *status) == 0)
            continue;
        text = arena_format("%s%s%d %s", text, gap, count_of(answer, *status), *status);
        gap = ", ";
    }
    return left_out > 0 ? arena_format("%s; %d not compared", text, left_out) : text;
}

const char *change_sentence(json_object *change) {
    const char *name = arena_format("`%s", results_text(change, "function"));
    const char *message = results_text(change, "message");
    const char *found = strstr(message, name);
    bool is_named = found && strchr("`(", found[strlen(name)]) && json_field(change, "inputs");
    return is_named ? message : arena_format("%s`: %s", name, message);
}

static const char *callers_with(json_object *answer, const char *cause, const char *status) {
    json_object *changes = json_field(answer, "changes");
    RecordTexts names = {0};
    for (int i = 0; i < json_count(changes); i++) {
        json_object *change = json_item(changes, i);
        if (results_text_is(change, "cause", cause) && results_text_is(change, "status", status))
            PUSH(names, results_text(change, "function"));
    }
    return names.count > 0 ? names_in_brief(names) : NULL;
}

static void print_failure(json_object *failure, const char *root) {
    SourceFile file = {.path = results_text(failure, "file")};
    source_file_read_current(&file, root);
    const char *text = source_file_line(&file, results_line(failure));
    if (text)
        excerpt_print(text, results_line(failure), json_int(json_field(failure, "column"), 0),
                      results_text(failure, "expr"));
    json_object *trace = json_field(failure, "trace");
    int running = 0;
    for (int i = 0; i < json_count(trace); i++)
        running += !json_flag(json_item(trace, i), "returned");
    for (int i = 0; running > 1 && i < json_count(trace); i++) {
        if (!json_flag(json_item(trace, i), "returned"))
            print_line("  %s:%d: %s", results_text(json_item(trace, i), "file"), results_line(json_item(trace, i)),
                       results_call(trace, i));
    }
}

static void print_change(json_object *answer, json_object *change, const char *root) {
    json_object *failure = json_field(change, "failure");
    json_object *place = failure && results_text_is(failure, "file", results_text(change, "file")) ? failure : change;
    print_line("%s:%d: %s: %s", results_text(place, "file"), results_line(place), results_text(change, "status"),
               change_sentence(change));
    if (failure)
        print_failure(failure, root);
    if (results_text(change, "reproducer"))
        print_line("  test: %s", results_text(change, "reproducer"));
    if (results_text(change, "no_reproducer"))
        print_line("  no test: %s", results_text(change, "no_reproducer"));
    for (const char *const *status = CHANGE_STATUSES; *status && !results_text_is(change, "status", "same"); status++) {
        const char *callers = callers_with(answer, results_text(change, "function"), *status);
        if (callers)
            print_line("  callers that are %s: %s", *status, callers);
    }
}

TextList changes_left_out(json_object *answer) {
    json_object *entries = json_field(answer, "not_compared");
    TextList lines = {0};
    for (int i = 0; i < json_count(entries); i++) {
        const char *reason = results_text(json_item(entries, i), "reason");
        RecordTexts names = {0};
        for (int j = 0; j < json_count(entries) && (j <= i || names.count > 0); j++) {
            json_object *entry = json_item(entries, j);
            if (results_text_is(entry, "reason", reason) && j < i)
                break;
            if (results_text_is(entry, "reason", reason))
                PUSH(names, results_text(entry, results_text(entry, "function") ? "function" : "file"));
        }
        if (names.count > 0)
            PUSH(lines, arena_format("%s: %s", names_in_brief(names), reason));
    }
    return lines;
}

void changes_print(json_object *answer, const char *root) {
    json_object *changes = json_field(answer, "changes");
    for (int i = 0; i < json_count(changes); i++) {
        if (!results_text(json_item(changes, i), "cause"))
            print_change(answer, json_item(changes, i), root);
    }
    TextList left_out = changes_left_out(answer);
    EACH(line, left_out)
        print_line("not compared: %s", *line);
    print_line("%s", changes_total(answer));
}
