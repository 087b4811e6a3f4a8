/* The totals at the end of a report. They are kept as the JSON that is printed, and the text is made from that. */
#include "cli/message.h"
#include "cli/report/report.h"
#include "cli/words.h"

static int count_of(json_object *counts, const char *name) {
    return json_object_get_int(json_field(counts, name));
}

static void add_to(json_object *counts, const char *name, size_t amount) {
    json_object_object_add(counts, name, json_object_new_int64(count_of(counts, name) + (int64_t)amount));
}

static json_object *new_counts(const char *const *names) {
    json_object *counts = json_object_new_object();
    for (; *names; names++)
        add_to(counts, *names, 0);
    return counts;
}

json_object *summary_new(void) {
    static const char *const loop_counts[] = {"seen", "checked", "proved", "skipped", "relational", NULL};
    json_object *loops = new_counts(loop_counts);
    json_set_object(loops, "skipped_by_reason");
    json_set_object(loops, "not_relational_by_reason");

    static const char *const function_counts[] = {"seen", "skipped", NULL};
    json_object *functions = new_counts(function_counts);
    json_set_object(functions, "skipped_by_reason");

    json_object *summary = json_object_new_object();
    json_object_object_add(summary, "functions", functions);
    json_object_object_add(summary, "loops", loops);
    json_object_object_add(summary, "obligations", new_counts(VERDICTS_WORST_FIRST));
    add_to(summary, "left_out", 0);
    json_set_object(summary, "left_out_by_reason");
    return summary;
}

static bool has_relation(json_object *loop) {
    json_object *invariants = json_field(loop, "invariants");
    for (int i = 0; i < json_count(invariants); i++) {
        json_object *invariant = json_item(invariants, i);
        if (json_flag(invariant, "relational") && results_text_is(invariant, "grade", "proved"))
            return true;
    }
    return false;
}

static void add_loop(json_object *counts, json_object *loop, const char *function_skipped) {
    const char *reason = results_text(loop, "reason");
    if (!reason)
        reason = function_skipped ? function_skipped : "no reason given";

    add_to(counts, "seen", 1);
    add_to(counts, results_text(loop, "status"), 1);
    if (results_text_is(loop, "status", "skipped"))
        add_to(json_field(counts, "skipped_by_reason"), reason, 1);
    if (has_relation(loop))
        add_to(counts, "relational", 1);
    else
        add_to(json_field(counts, "not_relational_by_reason"), reason, 1);
}

static void add_left_out(json_object *summary, json_object *checks) {
    for (int i = 0; i < json_count(checks); i++) {
        const char *reason = results_text(json_item(checks, i), "left_out");
        if (reason) {
            add_to(summary, "left_out", 1);
            add_to(json_field(summary, "left_out_by_reason"), reason, 1);
        }
    }
}

static void add_function(json_object *counts, const char *skipped) {
    add_to(counts, "seen", 1);
    if (skipped) {
        add_to(counts, "skipped", 1);
        add_to(json_field(counts, "skipped_by_reason"), skipped, 1);
    }
}

void summary_add(json_object *summary, json_object *function) {
    add_function(json_field(summary, "functions"), results_text(function, "skipped"));
    json_object *loops = json_field(function, "loops");
    for (int i = 0; i < json_count(loops); i++) {
        add_loop(json_field(summary, "loops"), json_item(loops, i), results_text(function, "skipped"));
        add_left_out(summary, json_field(json_item(loops, i), "invariants"));
    }
    add_left_out(summary, json_field(function, "facts"));
    add_left_out(summary, json_field(function, "suggestions"));
    for (const char *const *verdict = VERDICTS_WORST_FIRST; *verdict; verdict++)
        add_to(json_field(summary, "obligations"), *verdict, results_count(function, NULL, *verdict));
}

/* The counts are right-aligned, so sorting the lines sorts by count. */
static void print_commonest_first(json_object *counts) {
    Words lines = {0};
    json_object_iter count;
    json_object_object_foreachC(counts, count) {
        words_add_format(&lines, "%8d  %s", json_object_get_int(count.val), count.key);
    }
    words_sort(&lines);
    for (size_t i = lines.count; i > 0; i--)
        print_line("%s", lines.items[i - 1]);
    words_free(&lines);
}

void summary_print_skipped(json_object *summary) {
    json_object *functions = json_field(summary, "functions");
    if (count_of(functions, "skipped") == 0)
        return;
    print_line("functions skipped: %d", count_of(functions, "skipped"));
    print_commonest_first(json_field(functions, "skipped_by_reason"));
}

void summary_print(json_object *summary) {
    summary_print_skipped(summary);
    json_object *loops = json_field(summary, "loops");
    int seen = count_of(loops, "seen");
    print_line("loops: %d seen, %d checked, %d proved but not checked, %d skipped", seen, count_of(loops, "checked"),
               count_of(loops, "proved"), count_of(loops, "skipped"));
    print_commonest_first(json_field(loops, "skipped_by_reason"));
    int relational = count_of(loops, "relational");
    if (seen > 0)
        print_line("loops with a relational invariant: %d (%.0f%%)", relational, 100.0 * relational / seen);
    if (count_of(summary, "left_out") > 0) {
        print_line("checks left out: %d", count_of(summary, "left_out"));
        print_commonest_first(json_field(summary, "left_out_by_reason"));
    }

    json_object *obligations = json_field(summary, "obligations");
    print_line("obligations: %d proved, %d refuted, %d unknown, %d conditional", count_of(obligations, "proved"),
               count_of(obligations, "refuted"), count_of(obligations, "unknown"),
               count_of(obligations, "conditional"));
}
