/* Parses results and checks their shape. Records lie on disk where anything can happen to them, so every member that
 * is read later is checked here first. Unknown members are allowed, and reach JSON output unchanged. */
#include "cli/results.h"

#include "cli/words.h"

#include <string.h>

const char *const VERDICTS_WORST_FIRST[] = {"refuted", "unknown", "conditional", "proved", NULL};

const char *results_text(json_object *object, const char *name) {
    return json_text(json_field(object, name), NULL);
}

bool results_text_is(json_object *object, const char *name, const char *expected) {
    const char *text = results_text(object, name);
    return text && strcmp(text, expected) == 0;
}

int results_line(json_object *object) {
    return json_object_get_int(json_field(object, "line"));
}

int results_rank(json_object *obligation) {
    int rank = 0;
    while (!results_text_is(obligation, "verdict", VERDICTS_WORST_FIRST[rank]))
        rank++;
    return rank;
}

size_t results_count(json_object *function, const char *kind, const char *verdict) {
    json_object *obligations = json_field(function, "obligations");
    size_t count = 0;
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *obligation = json_item(obligations, i);
        if (!kind || results_text_is(obligation, "kind", kind))
            count += results_text_is(obligation, "verdict", verdict);
    }
    return count;
}

size_t results_total(json_object *results, const char *kind, const char *verdict) {
    json_object *functions = json_field(results, "functions");
    size_t total = 0;
    for (int i = 0; i < json_count(functions); i++)
        total += results_count(json_item(functions, i), kind, verdict);
    return total;
}

const char *results_verdict_of_asserts(json_object *results) {
    for (const char *const *verdict = VERDICTS_WORST_FIRST; *verdict; verdict++)
        if (results_total(results, "assert", *verdict) > 0)
            return *verdict;
    return "none";
}

static bool has(json_object *object, const char *name, json_type type) {
    return json_object_is_type(json_field(object, name), type);
}

static bool may_have(json_object *object, const char *name, json_type type) {
    return !json_field(object, name) || has(object, name, type);
}

static bool has_one_of(json_object *object, const char *name, const char *const *choices) {
    const char *text = results_text(object, name);
    return text && word_is_among(text, choices);
}

static const char *defect_in_list(json_object *list, const char *(*defect_in)(json_object *item)) {
    const char *defect = NULL;
    for (int i = 0; i < json_count(list) && !defect; i++)
        defect = defect_in(json_item(list, i));
    return defect;
}

static const char *defect_in_invariant(json_object *invariant) {
    if (!has(invariant, "expr", json_type_string) || !has(invariant, "grade", json_type_string))
        return "an invariant lacks its expr or grade";
    if (!may_have(invariant, "injected", json_type_boolean) || !may_have(invariant, "relational", json_type_boolean))
        return "an invariant's injected or relational is not true or false";
    return NULL;
}

static const char *defect_in_loop(json_object *loop) {
    static const char *const statuses[] = {"checked", "proved", "skipped", NULL};
    if (!has(loop, "line", json_type_int))
        return "a loop lacks its line";
    if (!has_one_of(loop, "status", statuses))
        return "a loop's status is not checked, proved or skipped";
    if (!may_have(loop, "invariants", json_type_array))
        return "a loop's invariants are not a list";
    return defect_in_list(json_field(loop, "invariants"), defect_in_invariant);
}

static const char *defect_in_precondition(json_object *precondition) {
    return json_object_is_type(precondition, json_type_string) ? NULL : "a precondition is not a text";
}

static const char *defect_in_call(json_object *call) {
    if (!has(call, "function", json_type_string) || !has(call, "file", json_type_string))
        return "a call in a trace lacks its function or file";
    return NULL;
}

static const char *defect_in_obligation(json_object *obligation) {
    if (!has(obligation, "line", json_type_int) || !has(obligation, "kind", json_type_string))
        return "an obligation lacks its line or kind";
    if (!has_one_of(obligation, "verdict", VERDICTS_WORST_FIRST))
        return "an obligation's verdict is not proved, conditional, refuted or unknown";
    if (!may_have(obligation, "inputs", json_type_object))
        return "an obligation's inputs are not an object";
    if (!may_have(obligation, "requires", json_type_array) || !may_have(obligation, "trace", json_type_array))
        return "an obligation's preconditions or trace are not a list";
    const char *defect = defect_in_list(json_field(obligation, "requires"), defect_in_precondition);
    return defect ? defect : defect_in_list(json_field(obligation, "trace"), defect_in_call);
}

static const char *defect_in_function(json_object *function) {
    if (!has(function, "name", json_type_string) || !has(function, "file", json_type_string))
        return "a function lacks its name or file";
    if (!may_have(function, "loops", json_type_array) || !may_have(function, "obligations", json_type_array))
        return "a function's loops or obligations are not a list";
    const char *defect = defect_in_list(json_field(function, "loops"), defect_in_loop);
    return defect ? defect : defect_in_list(json_field(function, "obligations"), defect_in_obligation);
}

const char *results_defect(json_object *results) {
    if (!has(results, "functions", json_type_array))
        return "it has no list of functions";
    if (!has_one_of(results, "verdict", VERDICTS_WORST_FIRST) && !results_text_is(results, "verdict", "none"))
        return "its verdict is not proved, conditional, refuted, unknown or none";
    return defect_in_list(json_field(results, "functions"), defect_in_function);
}
