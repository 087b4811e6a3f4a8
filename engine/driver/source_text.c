/* Names a function's file and a refutation's inputs as the user knows them. */
#include "engine/driver/driver.h"

#include <stdlib.h>

const char *relative_file(const Driver *driver, const Function *function) {
    char *path = settings_relative_path(driver->settings, function->file);
    const char *copy = arena_format("%s", path);
    free(path);
    return copy;
}

static const char *input_name(const Function *function, json_object *input) {
    int variable = json_int(json_field(input, "variable"), 0);
    const char *name = function->variables.at[variable].name;
    name = arena_format("%s%s", name ? name : "input", json_text(json_field(input, "indexes"), ""));
    const Statement *source =
        json_field(input, "statement") ? statement_by_id(function, json_int(json_field(input, "statement"), 0)) : NULL;
    if (!source || source->op != OP_CALL)
        return name;
    const char *call = arena_format("%s() at line %d", source->callee ? source->callee : "call", source->site.line);
    return source->target == variable ? call : arena_format("%s after %s", name, call);
}

/* The addresses in a run are made up, so a pointer is shown only as null or not. */
static json_object *input_value(const Function *function, const Variable *variable, json_object *input) {
    Wide value = 0;
    wide_parse(json_text(json_field(input, "value"), ""), &value);
    if (variable->type.is_pointer && (value == 0 || value >= 1 << 20 || !function->unit->language.pointer_arithmetic))
        return json_object_new_string(value == 0 ? function->unit->language.null : "non-null");
    return value < 0 ? json_object_new_int64((int64_t)value) : json_object_new_uint64((uint64_t)value);
}

json_object *inputs_with_names(const Function *function, json_object *inputs) {
    json_object *named = json_object_new_object();
    for (int i = 0; i < json_count(inputs); i++) {
        json_object *input = json_item(inputs, i);
        const Variable *variable = &function->variables.at[json_int(json_field(input, "variable"), 0)];
        const char *name = input_name(function, input);
        const char *key = name;
        for (int repeat = 2; json_object_object_get_ex(named, key, NULL); repeat++)
            key = arena_format("%s #%d", name, repeat);
        if (variable->name || !variable->hidden)
            json_object_object_add(named, key, input_value(function, variable, input));
    }
    return named;
}
