/* The words for what an obligation's verdict rests on, which every format shares. */
#include "cli/results.h"
#include "common/arena.h"

#include <string.h>

const char *value_text(json_object *value) {
    return value ? json_object_get_string(value) : "null";
}

const char *assignments_text(json_object *values) {
    const char *text = NULL;
    int count = 0;
    if (!json_object_is_type(values, json_type_object))
        return NULL;
    json_object_iter value;
    json_object_object_foreachC(values, value) {
        if (count++ == MOST_ASSIGNMENTS)
            return arena_format("%s, and %d more (see --format json)", text,
                                json_object_object_length(values) - MOST_ASSIGNMENTS);
        const char *one = arena_format("%s = %s", value.key, value_text(value.val));
        text = text ? arena_format("%s, %s", text, one) : one;
    }
    return text;
}

const char *results_precondition(json_object *obligation, int index) {
    const char *text = json_text(json_item(json_field(obligation, "requires"), index), NULL);
    const char *source = json_text(json_item(json_field(obligation, "sources"), index), NULL);
    return text && source ? arena_format("%s (%s)", text, source) : text;
}

const char *results_preconditions(json_object *obligation) {
    const char *all = results_precondition(obligation, 0);
    for (int i = 1; i < json_count(json_field(obligation, "requires")); i++)
        all = arena_format("%s and %s", all, results_precondition(obligation, i));
    return all;
}

const char *results_failure(json_object *obligation) {
    static const struct {
        const char *kind, *failure;
    } failures[] = {{"index", "an index is out of bounds"},
                    {"length", "a length exceeds the array"},
                    {"divisor", "division by zero"},
                    {"overflow", "signed overflow"},
                    {"size", "a size wraps"},
                    {"shift", "a shift's count is out of range"},
                    {"cast", "a cast fails"},
                    {"null", "a null pointer is used"},
                    {"progress", "a loop comes back to its head with nothing changed"}};

    if (results_text(obligation, "failure"))
        return results_text(obligation, "failure");
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++)
        if (results_text_is(obligation, "kind", failures[i].kind))
            return failures[i].failure;
    return NULL;
}

const char *results_cause(json_object *cause) {
    int functions = json_int(json_field(cause, "functions"), 1);
    const char *where = functions > 1 ? arena_format("%d functions", functions) : results_text(cause, "function");
    return arena_format("%d open in %s: %s", json_int(json_field(cause, "count"), 0), where,
                        results_text(cause, "cause"));
}

const char *results_bad_index(json_object *obligation) {
    json_object *index = json_field(obligation, "index");
    json_object *limit = json_field(obligation, "limit");
    if (!index || !limit)
        return NULL;
    return arena_format("index %s, size %s", json_object_get_string(index), json_object_get_string(limit));
}

const char *results_doubt(json_object *obligation) {
    const char *inputs = assignments_text(json_field(obligation, "fails_from"));
    const char *reason = results_text(obligation, "reason");
    if (!inputs || (reason && strstr(reason, inputs)))
        return NULL;
    return arena_format("it fails from %s, which no caller is known to pass", inputs);
}

/* The next call after `index` that has not returned, or NULL. */
static json_object *callee_of(json_object *trace, int index) {
    for (int i = index + 1; i < json_count(trace); i++)
        if (!json_flag(json_item(trace, i), "returned"))
            return json_item(trace, i);
    return NULL;
}

const char *results_call(json_object *trace, int index) {
    json_object *call = json_item(trace, index);
    const char *text = results_text(call, "function");
    const char *arguments = assignments_text(json_field(call, "arguments"));
    if (arguments)
        text = arena_format("%s(%s)", text, arguments);

    int times = json_int(json_field(call, "times"), 1);
    const char *repeats = times > 1 ? arena_format(", %d times", times) : "";
    if (json_flag(call, "returned"))
        return arena_format("%s runs and returns%s", text, repeats);
    json_object *callee = callee_of(trace, index);
    if (callee)
        return arena_format("%s calls %s%s", text, results_text(callee, "function"), repeats);
    return times > 1 ? arena_format("%s is called %d times, and fails", text, times) : arena_format("%s fails", text);
}

bool results_has_calls(json_object *obligation) {
    json_object *trace = json_field(obligation, "trace");
    return json_count(trace) > 1 || json_int(json_field(json_item(trace, 0), "times"), 1) > 1;
}
