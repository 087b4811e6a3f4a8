/* Prints results for people: a paragraph for each function, with its loops and obligations in source order. Each line
 * starts with FILE:LINE, which editors can follow. */
#include "cli/message.h"
#include "cli/results.h"
#include "cli/words.h"
#include "common/arena.h"

#include <stdio.h>
#include <stdlib.h>

/* Up to so many are listed one by one: a function's accesses that hold, and those that are open for one reason. */
enum { MOST_LISTED = 4 };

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

static void print_detail(const char *text) {
    if (text)
        print_line("      %s", text);
}

/* What the verdict rests on. */
static void print_grounds(json_object *obligation) {
    if (results_text(obligation, "expr") && !results_text_is(obligation, "verdict", "proved"))
        print_line("      in %s", results_text(obligation, "expr"));
    for (int i = 0; i < json_count(json_field(obligation, "requires")); i++)
        print_line("      requires %s", results_precondition(obligation, i));
    print_detail(results_text(obligation, "reason"));
    print_detail(results_doubt(obligation));
    print_detail(results_text(obligation, "explanation"));
    print_detail(results_bad_index(obligation));

    json_object *trace = results_has_calls(obligation) ? json_field(obligation, "trace") : NULL;
    for (int i = 0; i < json_count(trace); i++) {
        json_object *call = json_item(trace, i);
        print_line("      %s:%d: %s", results_text(call, "file"), results_line(call), results_call(trace, i));
    }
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
            remaining--;
            words_add_format(&words, "%s = %s%s", input.key, value_text(input.val), remaining > 0 ? "," : "");
        }
    }

    char *text = words_joined(&words);
    print_line("  %s:%d: %s", file, results_line(obligation), text);
    print_grounds(obligation);
    free(text);
    words_free(&words);
}

static void print_clauses(json_object *contract, const char *keyword) {
    json_object *clauses = json_field(contract, keyword);
    for (int i = 0; i < json_count(clauses); i++)
        print_line("  %s %s", keyword, json_text(json_item(clauses, i), ""));
}

/* Each load and store brings these, so they outnumber all that the author wrote. */
static bool is_routine(json_object *obligation) {
    static const char *const kinds[] = {"null", "index", "length", "size", "shift", "cast", NULL};
    return word_is_among(results_text(obligation, "kind"), kinds);
}

static const char *add_count(const char *text, int count, const char *what) {
    if (count == 0)
        return text;
    return text ? arena_format("%s, %d %s", text, count, what) : arena_format("%d %s", count, what);
}

/* What it is counted with when there are many, or NULL for one that is always listed. */
static const char *group_of(json_object *obligation) {
    if (!is_routine(obligation) || results_text_is(obligation, "verdict", "refuted"))
        return NULL;
    if (!results_text_is(obligation, "verdict", "unknown"))
        return "holds";
    return arena_format("open: %s", json_text(json_field(obligation, "reason"), ""));
}

typedef struct {
    json_object *sizes, *listed; /* by group */
    int proved, conditional, unknown;
} Folding;

static Folding folding_new(json_object *obligations) {
    Folding folding = {json_object_new_object(), .listed = json_object_new_object()};
    for (int i = 0; i < json_count(obligations); i++) {
        const char *group = group_of(json_item(obligations, i));
        if (group)
            json_set_int(folding.sizes, group, json_int(json_field(folding.sizes, group), 0) + 1);
    }
    return folding;
}

/* Counts it and returns true, unless it is to be listed. The first that is open for each reason is. */
static bool folding_takes(Folding *folding, json_object *obligation) {
    const char *group = group_of(obligation);
    if (!group || json_int(json_field(folding->sizes, group), 0) <= MOST_LISTED)
        return false;
    bool is_open = results_text_is(obligation, "verdict", "unknown");
    if (is_open && !json_flag(folding->listed, group)) {
        json_set_flag(folding->listed, group, true);
        return false;
    }
    folding->unknown += is_open;
    folding->proved += results_text_is(obligation, "verdict", "proved");
    folding->conditional += results_text_is(obligation, "verdict", "conditional");
    return true;
}

static void folding_finish(Folding *folding) {
    const char *text = add_count(NULL, folding->unknown, "unknown for the reasons above");
    text = add_count(text, folding->conditional, "conditional");
    text = add_count(text, folding->proved, "proved");
    if (text)
        print_line("  --all lists more: %s", text);
    json_object_put(folding->sizes);
    json_object_put(folding->listed);
}

static void print_function(json_object *function, bool shows_all) {
    json_object *loops = json_field(function, "loops");
    json_object *obligations = json_field(function, "obligations");
    json_object *contract = json_field(function, "contract");
    int clauses = json_count(json_field(contract, "requires")) + json_count(json_field(contract, "ensures"));
    if (json_count(loops) + json_count(obligations) + clauses == 0)
        return;
    const char *file = results_text(function, "file");
    const char *skipped = results_text(function, "skipped");
    print_line("%s%s%s", results_text(function, "name"), skipped ? ", skipped: " : "", skipped ? skipped : "");
    print_clauses(contract, "requires");
    print_clauses(contract, "ensures");

    Folding folding = folding_new(obligations);
    int next_loop = 0;
    int next_obligation = 0;
    for (;;) {
        json_object *loop = json_item(loops, next_loop);
        json_object *obligation = json_item(obligations, next_obligation);
        if (loop && (!obligation || results_line(loop) <= results_line(obligation))) {
            print_loop(file, loop);
            next_loop++;
        } else if (obligation) {
            if (shows_all || !folding_takes(&folding, obligation))
                print_obligation(file, obligation);
            next_obligation++;
        } else {
            break;
        }
    }
    folding_finish(&folding);
    putchar('\n');
}

void results_print_functions(json_object *functions, bool shows_all) {
    for (int i = 0; i < json_count(functions); i++)
        print_function(json_item(functions, i), shows_all);
}

void results_print_assumption(json_object *results) {
    if (results_text(results, "assumes"))
        print_line("Java proofs assume that %s", results_text(results, "assumes"));
}

void results_print_verdict(json_object *results) {
    bool none = results_text_is(results, "verdict", "none");
    print_line("verdict: %s%s", results_text(results, "verdict"), none ? " (there is no assert)" : "");
    results_print_assumption(results);
}

/* As "3 proved (1 assert, 2 index)". */
static const char *count_by_kind(json_object *results, const char *verdict) {
    json_object *kinds = json_object_new_object();
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++) {
        json_object *obligations = json_field(json_item(functions, i), "obligations");
        for (int j = 0; j < json_count(obligations); j++) {
            const char *kind = results_text(json_item(obligations, j), "kind");
            if (results_text_is(json_item(obligations, j), "verdict", verdict))
                json_set_int(kinds, kind, json_int(json_field(kinds, kind), 0) + 1);
        }
    }
    const char *parts = NULL;
    json_object_iter kind;
    json_object_object_foreachC(kinds, kind) {
        const char *part = arena_format("%d %s", json_object_get_int(kind.val), kind.key);
        parts = parts ? arena_format("%s, %s", parts, part) : part;
    }
    json_object_put(kinds);
    const char *total = arena_format("%zu %s", results_total(results, NULL, verdict), verdict);
    return parts ? arena_format("%s (%s)", total, parts) : total;
}

void results_print_counts(json_object *results) {
    const char *counts = count_by_kind(results, VERDICTS_WORST_FIRST[0]);
    for (const char *const *verdict = VERDICTS_WORST_FIRST + 1; *verdict; verdict++)
        counts = arena_format("%s, %s", counts, count_by_kind(results, *verdict));
    print_line("obligations: %s", counts);
}
