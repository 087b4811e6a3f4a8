/* Prints results for people: a paragraph for each function, with its loops and obligations in source order. Each line
 * starts with FILE:LINE, which editors can follow. */
#include "cli/message.h"
#include "cli/results.h"
#include "cli/words.h"

#include <stdio.h>
#include <stdlib.h>

static void print_invariant(json_object *invariant) {
    const char *expr = results_text(invariant, "expr");
    const char *grade = results_text(invariant, "grade");
    if (results_text(invariant, "left_out"))
        print_line("      %-40s  %s, check left out: %s", expr, grade, results_text(invariant, "left_out"));
    else
        print_line("      %-40s  %s%s", expr, grade, json_flag(invariant, "injected") ? ", checked at run time" : "");
}

static void print_loop(const char *file, json_object *loop) {
    const char *reason = results_text(loop, "reason");
    if (results_text_is(loop, "status", "skipped"))
        print_line("  %s:%d: loop skipped%s%s", file, results_line(loop), reason ? ": " : "", reason ? reason : "");
    else
        print_line("  %s:%d: loop", file, results_line(loop));

    json_object *invariants = json_field(loop, "invariants");
    for (int i = 0; i < json_count(invariants); i++)
        print_invariant(json_item(invariants, i));
}

static void print_obligation(const char *file, json_object *obligation) {
    Words words = {0};
    words_add(&words, results_text(obligation, "kind"));
    words_add(&words, results_text(obligation, "verdict"));

    json_object *inputs = json_field(obligation, "inputs");
    int remaining = inputs ? json_object_object_length(inputs) : 0;
    if (remaining > 0) {
        words_add(&words, "by");
        json_object_iter input;
        json_object_object_foreachC(inputs, input) {
            const char *value = input.val ? json_object_get_string(input.val) : "null";
            remaining--;
            words_add_format(&words, "%s = %s%s", input.key, value, remaining > 0 ? "," : "");
        }
    }

    if (results_text(obligation, "holds_if"))
        words_add_format(&words, "(it holds if %s)", results_text(obligation, "holds_if"));

    char *text = words_joined(&words);
    print_line("  %s:%d: %s", file, results_line(obligation), text);
    if (results_text(obligation, "explanation"))
        print_line("      %s", results_text(obligation, "explanation"));
    free(text);
    words_free(&words);
}

static void print_function(json_object *function) {
    json_object *loops = json_field(function, "loops");
    json_object *obligations = json_field(function, "obligations");
    if (json_count(loops) + json_count(obligations) == 0)
        return;
    const char *file = results_text(function, "file");
    const char *skipped = results_text(function, "skipped");
    print_line("%s%s%s", results_text(function, "name"), skipped ? ", skipped: " : "", skipped ? skipped : "");

    int next_loop = 0;
    int next_obligation = 0;
    for (;;) {
        json_object *loop = json_item(loops, next_loop);
        json_object *obligation = json_item(obligations, next_obligation);
        if (loop && (!obligation || results_line(loop) <= results_line(obligation))) {
            print_loop(file, loop);
            next_loop++;
        } else if (obligation) {
            print_obligation(file, obligation);
            next_obligation++;
        } else {
            break;
        }
    }
    putchar('\n');
}

void results_print_functions(json_object *functions) {
    for (int i = 0; i < json_count(functions); i++)
        print_function(json_item(functions, i));
}

void results_print_verdict(json_object *results) {
    bool none = results_text_is(results, "verdict", "none");
    print_line("verdict: %s%s", results_text(results, "verdict"), none ? " (there is no assert)" : "");
    if (results_text(results, "assumes"))
        print_line("Java proofs assume that %s", results_text(results, "assumes"));
}
