/* Writes the changes as users get them: worst first, and one for each function that they wrote. */
#include "engine/compare/private.h"

#include <stdlib.h>
#include <string.h>

static const char *const STATUS_NAMES[STATUS_COUNT] = {
    [REGRESSED] = "regressed", [CHANGED] = "changed", [UNDECIDED] = "undecided",
    [ADDED] = "added",         [REMOVED] = "removed", [SAME] = "same"};

void note_not_compared(Comparison *comparison, const char *file, const char *function, const char *reason) {
    json_object *json = json_append_object(comparison->not_compared);
    json_set_text(json, "file", file);
    if (function)
        json_set_text(json, "function", function);
    json_set_text(json, "reason", reason);
}

static const Function *shown_function(const Change *change) {
    return change->nodes[side_shown(change)]->function;
}

/* A reviewer reads a lambda as part of the function that it lies in. */
static Change *whole_of(const Comparison *comparison, const Change *part) {
    const Function *function = shown_function(part);
    const char *mark = strstr(function->name, ".lambda");
    Change *whole = NULL;
    EACH(other, comparison->changes) {
        const Node *node = (*other)->nodes[side_shown(part)];
        const Function *around = node ? node->function : NULL;
        bool holds = mark && around && around->unit == function->unit && around->line <= function->line &&
                     strlen(around->name) == (size_t)(mark - function->name) &&
                     strncmp(around->name, function->name, strlen(around->name)) == 0;
        if (holds && (!whole || around->line > whole->nodes[side_shown(part)]->function->line))
            whole = *other;
    }
    return whole;
}

static void fold_lambdas(const Comparison *comparison) {
    EACH(change, comparison->changes) {
        Change *whole = (*change)->status == UNCHANGED ? NULL : whole_of(comparison, *change);
        if (!whole)
            continue;
        if (is_paired(whole) && (*change)->status <= UNDECIDED &&
            (whole->status == UNCHANGED || (*change)->status < whole->status)) {
            whole->cause = whole->status == UNCHANGED ? (*change)->cause : whole->cause;
            whole->status = (*change)->status;
            whole->evidence = (*change)->evidence;
            whole->mended = (*change)->mended;
            whole->reason = (*change)->reason;
        }
        (*change)->status = UNCHANGED;
    }
}

static void add_source(const Comparison *comparison, const Change *change, Side side, json_object *json) {
    const Definition *definition = &change->definitions[side];
    if (!definition->text)
        return;
    json_object *source = json_set_object(json, side == OLD ? "old_source" : "new_source");
    json_set_text(source, "file", file_in(comparison, side, change->nodes[side]->function->file));
    json_set_int(source, "line", definition->line);
    json_set_text(source, "text", definition->text);
}

static void add_evidence(const Comparison *comparison, const Evidence *evidence, json_object *json) {
    json_object_object_add(json, "inputs", bindings_json(evidence->run.inputs));
    if (evidence->difference.old.present)
        json_set_text(json, "old", evidence->difference.old.present);
    json_set_text(json, "new", evidence->difference.new.present);
    if (evidence->run.test_case)
        json_object_object_add(json, "test_case", test_case_json(evidence->run.test_case));
    if (evidence->run.verdict != VERDICT_REFUTED)
        return;
    Decision run = evidence->run;
    run.test_case = NULL;
    json_object *failure = decision_json(comparison->driver, &run);
    json_set_text(failure, "file", file_in(comparison, NEW, run.site.function->file));
    for (int i = 0; i < run.trace.count; i++)
        json_set_text(json_item(json_field(failure, "trace"), i), "file",
                      file_in(comparison, OLD, run.trace.at[i].function->file));
    json_object_object_add(json, "failure", failure);
}

static void add_change(const Comparison *comparison, const Change *change, json_object *json) {
    const Function *function = shown_function(change);
    json_set_text(json, "function", function->name);
    json_set_text(json, "file", file_in(comparison, side_shown(change), function->file));
    json_set_int(json, "line", function->line);
    json_set_text(json, "status", STATUS_NAMES[change->status]);
    json_set_text(json, "message", change_message(change));
    if (is_paired(change) && strcmp(change->nodes[OLD]->function->name, function->name) != 0)
        json_set_text(json, "old_name", change->nodes[OLD]->function->name);
    if (change->cause)
        json_set_text(json, "cause", shown_function(change->cause)->name);
    if (change->status <= CHANGED)
        add_evidence(comparison, change->evidence.called ? &change->evidence : &change->mended, json);
    for (Side side = OLD; side < SIDES; side++)
        add_source(comparison, change, side, json);
}

static int by_rank(const void *left, const void *right) {
    const Change *x = *(const Change *const *)left;
    const Change *y = *(const Change *const *)right;
    int order = x->status != y->status ? (int)x->status - (int)y->status : (x->cause != NULL) - (y->cause != NULL);
    order = order != 0 ? order : strcmp(shown_function(x)->file, shown_function(y)->file);
    order = order != 0 ? order : shown_function(x)->line - shown_function(y)->line;
    return order != 0 ? order : strcmp(shown_function(x)->symbol, shown_function(y)->symbol);
}

/* A function in a header is compiled once for each file that includes it, and the worst speaks for all. */
json_object *comparison_json(Comparison *comparison) {
    fold_lambdas(comparison);
    ChangeList listed = {0};
    EACH(change, comparison->changes) {
        if ((*change)->status != UNCHANGED && !json_flag(shown_function(*change)->unit->json, "helper"))
            PUSH(listed, *change);
    }
    if (listed.count > 1)
        qsort(listed.at, (size_t)listed.count, sizeof(Change *), by_rank);
    json_object *answer = json_object_new_object();
    json_object *changes = json_set_array(answer, "changes");
    json_object *seen = json_object_new_object();
    EACH(change, listed) {
        const Function *function = shown_function(*change);
        const char *key =
            arena_format("%s:%d:%s:%d", function->file, function->line, function->name, (*change)->status == REMOVED);
        if (!json_flag(seen, key))
            add_change(comparison, *change, json_append_object(changes));
        json_set_flag(seen, key, true);
    }
    json_object_put(seen);
    json_object_object_add(answer, "not_compared", comparison->not_compared);
    if (comparison->driver->wants_test_cases)
        units_add_json(comparison->trees[NEW].program.units, json_set_array(answer, "units"));
    return answer;
}
