/* Prints findings as a compiler would, worst first, so that an editor can follow them. A real project has a few
 * refuted obligations among thousands that are unknown or conditional. So the refuted ones are shown in full, the
 * unknown ones that most deserve a look get a line each, and the rest are counted by their cause. */
#include "cli/check/check.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UNKNOWN = 20, MOST_CAUSES = 8 };

/* In the order in which they are printed. */
typedef enum { REFUTED, UNKNOWN_ASSERT, UNKNOWN_WITH_INPUT, UNKNOWN, CONDITIONAL } Rank;

typedef struct {
    Rank rank;
    const char *file, *function;
    int line, column;
    int position; /* in the results, which decides among equals */
    json_object *obligation;
} Finding;

typedef LIST(Finding) Findings;

typedef struct {
    const char *root, *here;
    SourceFile source; /* the one that was last read */
} Printer;

static Rank rank_of(json_object *obligation) {
    if (results_text_is(obligation, "verdict", "refuted"))
        return REFUTED;
    if (results_text_is(obligation, "verdict", "conditional"))
        return CONDITIONAL;
    if (results_text_is(obligation, "kind", "assert"))
        return UNKNOWN_ASSERT;
    return json_field(obligation, "fails_from") ? UNKNOWN_WITH_INPUT : UNKNOWN;
}

static int compare_numbers(int left, int right) {
    return (left > right) - (left < right);
}

static int by_rank_then_place(const void *left_item, const void *right_item) {
    const Finding *left = left_item;
    const Finding *right = right_item;
    int order = compare_numbers((int)left->rank, (int)right->rank);
    if (order == 0)
        order = strcmp(left->file, right->file);
    if (order == 0)
        order = compare_numbers(left->line, right->line);
    if (order == 0)
        order = compare_numbers(left->column, right->column);
    return order ? order : compare_numbers(left->position, right->position);
}

static Findings collect(json_object *functions) {
    Findings findings = {0};
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        json_object *obligations = json_field(function, "obligations");
        for (int j = 0; j < json_count(obligations); j++) {
            json_object *obligation = json_item(obligations, j);
            if (results_text_is(obligation, "verdict", "proved"))
                continue;
            PUSH(findings, ((Finding){rank_of(obligation), results_text(function, "file"),
                                      results_text(function, "name"), results_line(obligation),
                                      json_int(json_field(obligation, "column"), 0), findings.count, obligation}));
        }
    }
    if (findings.count > 0)
        qsort(findings.at, (size_t)findings.count, sizeof *findings.at, by_rank_then_place);
    return findings;
}

/* Results name a file from the project's root, but an editor looks from the current folder. */
static const char *place_text(const Printer *printer, const char *file, int line, int column) {
    const char *path = record_path_from(printer->root, file);
    bool is_near = fs_below(printer->here, path) || fs_below(printer->root, path);
    const char *place = arena_format("%s:%d", is_near ? record_way_between(printer->here, path) : path, line);
    return column > 0 ? arena_format("%s:%d", place, column) : place;
}

static const char *source_line(Printer *printer, const Finding *finding) {
    if (!printer->source.path || strcmp(printer->source.path, finding->file) != 0) {
        printer->source = (SourceFile){.path = finding->file};
        source_file_read_current(&printer->source, printer->root);
    }
    return source_file_line(&printer->source, finding->line);
}

/* The code that the obligation is about, or else words for it. */
static const char *subject_of(Printer *printer, const Finding *finding) {
    const char *expr = results_text(finding->obligation, "expr");
    const char *kind = results_text(finding->obligation, "kind");
    if (strcmp(kind, "progress") == 0)
        return "the progress of this loop";
    if (expr)
        return expr;
    if (strcmp(kind, "assert") == 0 && source_line(printer, finding))
        return excerpt_of_assert(source_line(printer, finding), finding->column);
    return arena_format("this %s", strcmp(kind, "null") == 0 ? "pointer" : kind);
}

static const char *failure_of(Printer *printer, const Finding *finding) {
    const char *expr = results_text(finding->obligation, "expr");
    const char *failure = results_failure(finding->obligation);
    if (!failure)
        return arena_format("%s fails", subject_of(printer, finding));
    return expr ? arena_format("%s in %s", failure, expr) : failure;
}

/* `detail` may be NULL. */
static void print_message(const Printer *printer, const Finding *finding, const char *level, const char *message,
                          const char *detail) {
    print_line("%s: %s: %s: %s%s%s [%s %s]", place_text(printer, finding->file, finding->line, finding->column), level,
               finding->function, message, detail ? ": " : "", detail ? detail : "",
               results_text(finding->obligation, "kind"), results_text(finding->obligation, "verdict"));
}

static void print_reproducer(const Printer *printer, json_object *obligation) {
    const char *path = results_text(obligation, "reproducer");
    const char *doubt = results_text(obligation, "reproducer_doubt");
    if (path)
        print_line("  reproducer: %s%s%s", fs_below(printer->here, path) ? fs_below(printer->here, path) : path,
                   doubt ? "; it may not fail: " : "", doubt ? doubt : "");
    if (results_text(obligation, "no_reproducer"))
        print_line("  no reproducer: %s", results_text(obligation, "no_reproducer"));
}

static void print_refuted(Printer *printer, const Finding *finding) {
    json_object *obligation = finding->obligation;
    print_message(printer, finding, "error", failure_of(printer, finding), results_bad_index(obligation));
    const char *text = source_line(printer, finding);
    if (text)
        excerpt_print(text, finding->line, finding->column, results_text(obligation, "expr"));
    const char *inputs = assignments_text(json_field(obligation, "inputs"));
    if (inputs)
        print_line("  input: %s", inputs);
    print_reproducer(printer, obligation);

    json_object *trace = results_has_calls(obligation) ? json_field(obligation, "trace") : NULL;
    for (int i = 0; i < json_count(trace); i++) {
        json_object *call = json_item(trace, i);
        print_line("%s: note: %s", place_text(printer, results_text(call, "file"), results_line(call), 0),
                   results_call(trace, i));
    }
    print_line("%s", "");
}

static void print_unknown(Printer *printer, const Finding *finding) {
    const char *reason = results_text(finding->obligation, "reason");
    const char *doubt = results_doubt(finding->obligation);
    if (doubt)
        reason = reason ? arena_format("%s; %s", reason, doubt) : doubt;
    print_message(printer, finding, "warning", arena_format("%s is not proved", subject_of(printer, finding)), reason);
}

static void print_conditional(Printer *printer, const Finding *finding) {
    const char *preconditions = results_preconditions(finding->obligation);
    bool is_claim = results_text_is(finding->obligation, "kind", "assert") ||
                    results_text_is(finding->obligation, "kind", "progress");
    const char *verb = is_claim ? "holds" : "is safe";
    const char *message = arena_format("%s %s if %s", subject_of(printer, finding), verb,
                                       preconditions ? preconditions : "callers keep the contract");
    print_message(printer, finding, "note", message, NULL);
}

/* Twenty lines out of hundreds that are alike would tell less than their causes do. */
static void print_findings(Printer *printer, Findings findings, bool has_many_unknown, bool shows_all) {
    Rank last_listed = has_many_unknown ? UNKNOWN_WITH_INPUT : UNKNOWN;
    int unknown = 0;
    int unlisted = 0;
    EACH(finding, findings) {
        if (finding->rank == REFUTED)
            print_refuted(printer, finding);
        else if (shows_all ? finding->rank != CONDITIONAL : finding->rank <= last_listed && unknown++ < MOST_UNKNOWN)
            print_unknown(printer, finding);
        else if (shows_all)
            print_conditional(printer, finding);
        else
            unlisted++;
    }
    if (unlisted > 0)
        print_line("--all lists %d more", unlisted);
}

static const char *counted(int count, const char *noun) {
    return arena_format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

/* Each stands at the first obligation that it leaves open. */
static void print_causes(const Printer *printer, json_object *causes) {
    int rest = 0;
    for (int i = 0; i < json_count(causes); i++) {
        json_object *cause = json_item(causes, i);
        if (i >= MOST_CAUSES)
            rest += json_int(json_field(cause, "count"), 0);
        else
            print_line("%s: note: %s", place_text(printer, results_text(cause, "file"), results_line(cause), 0),
                       results_cause(cause));
    }
    if (rest > 0)
        print_line("%d more open, from %s", rest, counted(json_count(causes) - MOST_CAUSES, "other cause"));
}

static void print_each_skipped(const Printer *printer, json_object *functions) {
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        if (results_text(function, "skipped"))
            print_line("%s: note: %s is not examined: %s",
                       place_text(printer, results_text(function, "file"), results_line(function), 0),
                       results_text(function, "name"), results_text(function, "skipped"));
    }
}

static void print_closing_line(json_object *results) {
    json_object *summary = json_field(results, "summary");
    int seen = json_int(json_field(json_field(summary, "functions"), "seen"), 0);
    int skipped = json_int(json_field(json_field(summary, "functions"), "skipped"), 0);
    int failed = json_count(json_field(summary, "failed_files"));

    const char *gaps = skipped > 0 ? counted(skipped, "function") : NULL;
    if (failed > 0)
        gaps = gaps ? arena_format("%s and %s", gaps, counted(failed, "file")) : counted(failed, "file");
    const char *counts = NULL;
    for (const char *const *verdict = VERDICTS_WORST_FIRST; *verdict; verdict++) {
        const char *count = arena_format("%zu %s", results_total(results, NULL, *verdict), *verdict);
        counts = counts ? arena_format("%s, %s", counts, count) : count;
    }
    const char *line = arena_format("%s in %s", counts, counted(seen, "function"));
    const char *shares = accesses_text(json_field(summary, "accesses"));
    if (shares)
        line = arena_format("%s; %s", line, shares);
    print_line("%s%s%s", line, gaps ? "; not examined: " : "", gaps ? gaps : "");
}

void findings_print(json_object *results, const char *root, bool shows_all) {
    Printer printer = {.root = root, .here = record_path_from(".", ".")};
    json_object *functions = json_field(results, "functions");
    json_object *causes = json_field(json_field(results, "summary"), "open_by_cause");
    int unknown = (int)results_total(results, NULL, "unknown");
    print_findings(&printer, collect(functions), unknown > MOST_UNKNOWN, shows_all);
    if (unknown > MOST_UNKNOWN || unknown > json_count(causes))
        print_causes(&printer, causes);
    if (shows_all)
        print_each_skipped(&printer, functions);
    else
        summary_print_skipped(json_field(results, "summary"));
    results_print_assumption(results);
    print_closing_line(results);
}
