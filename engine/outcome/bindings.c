/* Names with their values, as a report shows the inputs of a run. */
#include "engine/link/link.h"
#include "engine/outcome/outcome.h"

#include <string.h>

/* A run puts its objects above this address. A pointer below it is a number that the program made up. */
enum { LOWEST_OBJECT = 1 << 20 };

static bool is_taken(BindingList bindings, const char *name) {
    EACH(binding, bindings) {
        if (strcmp(binding->name, name) == 0)
            return true;
    }
    return false;
}

void bindings_add(BindingList *bindings, Binding binding) {
    const char *name = binding.name;
    for (int repeat = 2; is_taken(*bindings, binding.name); repeat++)
        binding.name = arena_format("%s #%d", name, repeat);
    PUSH(*bindings, binding);
}

static const char *input_name(const Function *function, const OutcomeInput *input) {
    const Statement *source = input->statement == NONE ? NULL : statement_by_id(function, input->statement);
    Given given = {source, .variable = input->variable, .indexes = {input->indexes[0], input->indexes[1]}};
    return given_name(&given, &function->variables.at[input->variable], "input");
}

/* The addresses in a run are made up, so a pointer is shown only as null or not. */
BindingList bindings_of_inputs(const Function *function, const OutcomeObligation *obligation) {
    const Language *language = &function->unit->language;
    BindingList bindings = {0};
    EACH(input, obligation->inputs) {
        const Variable *variable = &function->variables.at[input->variable];
        Binding binding = {input_name(function, input), NULL, input->value};
        if (variable->type.is_pointer && input->value == 0)
            binding.text = language->null;
        else if (variable->type.is_pointer && (input->value >= LOWEST_OBJECT || !language->pointer_arithmetic))
            binding.text = "non-null";
        /* Java's `this` is never null, so it tells nothing. */
        bool is_receiver = variable->hidden && variable->kind == VARIABLE_PARAMETER && variable->type.is_pointer &&
                           !language->pointer_arithmetic;
        if ((variable->name || !variable->hidden) && !is_receiver)
            bindings_add(&bindings, binding);
    }
    return bindings;
}

const char *bindings_text(BindingList bindings) {
    const char *text = "";
    EACH(binding, bindings) {
        const char *value = binding->text ? binding->text : wide_text(binding->number);
        text = arena_format("%s%s%s = %s", text, *text ? ", " : "", binding->name, value);
    }
    return text;
}

json_object *number_json(Wide number) {
    return number < 0 ? json_object_new_int64((int64_t)number) : json_object_new_uint64((uint64_t)number);
}

static json_object *value_json(const Binding *binding) {
    return binding->text ? json_object_new_string(binding->text) : number_json(binding->number);
}

json_object *bindings_json(BindingList bindings) {
    json_object *json = json_object_new_object();
    EACH(binding, bindings)
        json_object_object_add(json, binding->name, value_json(binding));
    return json;
}

BindingList bindings_of_json(json_object *json) {
    BindingList bindings = {0};
    if (!json_object_is_type(json, json_type_object))
        return bindings;
    json_object_iter member;
    json_object_object_foreachC(json, member) {
        Binding binding = {member.key, json_text(member.val, NULL), json_object_get_int64(member.val)};
        if (binding.number == INT64_MAX)
            binding.number = json_object_get_uint64(member.val);
        PUSH(bindings, binding);
    }
    return bindings;
}

void bindings_code(Codec *codec, BindingList *bindings) {
    CODEC_EACH(codec, binding, *bindings) {
        codec_text(codec, &binding->name);
        codec_optional_text(codec, &binding->text);
        codec_wide(codec, &binding->number);
    }
}
