/* Writes a verdict with what it rests on: its preconditions, its reason, or its inputs and calls. */
#include "engine/driver/driver.h"

static void set_optional_text(json_object *json, const char *key, const char *text) {
    if (text)
        json_set_text(json, key, text);
}

static void add_requirements(RequirementList requirements, json_object *json) {
    json_object *texts = json_set_array(json, "requires");
    json_object *sources = json_set_array(json, "sources");
    EACH(requirement, requirements) {
        json_object_array_add(texts, json_object_new_string(requirement->text));
        json_object_array_add(sources, json_object_new_string(SOURCE_NAMES[requirement->source]));
    }
}

static void add_trace(const Driver *driver, TraceList trace, json_object *list) {
    EACH(call, trace) {
        json_object *json = json_append_object(list);
        json_set_text(json, "function", call->function->name);
        json_set_text(json, "file", relative_file(driver, call->function));
        json_set_int(json, "line", call->line);
        if (call->arguments.count > 0)
            json_object_object_add(json, "arguments", bindings_json(call->arguments));
        if (call->times > 1)
            json_set_int(json, "times", call->times);
        if (call->has_returned)
            json_set_flag(json, "returned", true);
    }
}

static void add_failure(const Driver *driver, const Decision *decision, json_object *json) {
    /* Where a failure is an exception, these two kinds mean something else. */
    bool throws = decision->site.function->unit->language.exceptions;
    if (throws && (decision->kind == CHECK_LENGTH || decision->kind == CHECK_SIZE))
        json_set_text(json, "failure", decision->kind == CHECK_SIZE ? "a size is negative" : "there is no element");
    json_object_object_add(json, "inputs", bindings_json(decision->inputs));
    if (decision->has_index) {
        json_object_object_add(json, "index", number_json(decision->index));
        json_object_object_add(json, "limit", number_json(decision->limit));
    }
    if (decision->trace.count > 0)
        add_trace(driver, decision->trace, json_set_array(json, "trace"));
    if (decision->test_case)
        json_object_object_add(json, "test_case", test_case_json(decision->test_case));
}

json_object *decision_json(const Driver *driver, const Decision *decision) {
    json_object *json = json_object_new_object();
    json_set_int(json, "line", decision->site.line);
    if (decision->site.column > 0)
        json_set_int(json, "column", decision->site.column);
    json_set_text(json, "kind", CHECK_NAMES[decision->kind]);
    set_optional_text(json, "expr", decision->text);
    json_set_text(json, "verdict", VERDICT_NAMES[decision->verdict]);
    if (decision->verdict == VERDICT_CONDITIONAL)
        add_requirements(decision->requirements, json);
    if (decision->verdict == VERDICT_UNKNOWN) {
        set_optional_text(json, "reason", decision->reason);
        set_optional_text(json, "explanation", decision->explanation);
    }
    if (decision->verdict == VERDICT_REFUTED)
        add_failure(driver, decision, json);
    else if (decision->fails_from_entry)
        json_object_object_add(json, "fails_from", bindings_json(decision->inputs));
    return json;
}

static void add_texts(TextList texts, json_object *list) {
    EACH(text, texts)
        json_object_array_add(list, json_object_new_string(*text));
}

void contract_add_json(Contract contract, json_object *function) {
    if (contract.preconditions.count == 0 && contract.postconditions.count == 0 && contract.invariants.count == 0)
        return;
    json_object *json = json_object_new_object();
    add_texts(contract.preconditions, json_set_array(json, "requires"));
    add_texts(contract.postconditions, json_set_array(json, "ensures"));
    if (contract.invariants.count > 0)
        add_texts(contract.invariants, json_set_array(json, "invariants"));
    json_object_object_add(function, "contract", json);
}
