/* What the words of an expression stand for: names in scope, the types of casts, and the types of literals. */
#include "engine/llm/formula/formula.h"

#include <string.h>

/* A front end gives its own number for a variable. One that no statement mentions has none here. */
static int variable_field(const Function *function, json_object *name, const char *key) {
    int wanted = json_int(json_field(name, key), NONE);
    for (int v = 0; wanted != NONE && v < function->variables.count; v++) {
        if (function->variables.at[v].number == wanted)
            return v;
    }
    return NONE;
}

static Name name_of(const Function *function, json_object *json) {
    Name name = {.spelling = json_text(json_field(json, "name"), ""),
                 .type = json_text(json_field(json, "type"), ""),
                 .variable = variable_field(function, json, "variable"),
                 .elements = NONE,
                 .length = variable_field(function, json, "length"),
                 .stride = json_int(json_field(json, "stride"), 0),
                 .pointee = json_text(json_field(json, "pointee"), NULL)};
    name.is_constant = wide_parse(json_text(json_field(json, "value"), ""), &name.value);
    return name;
}

/* Whether the variable is memory that the source reaches from this name, with no cast on the way. */
static bool starts_at(const Function *function, const Variable *variable, json_object *name) {
    if (!variable->access || variable->number == NONE || strstr(variable->name, "((") ||
        (variable->kind == VARIABLE_ARRAY && (variable->rank != 1 || *element_fields(variable))))
        return false;
    while (variable->base != NONE && function->variables.at[variable->base].access)
        variable = &function->variables.at[variable->base];
    return variable->access->pointer ==
           json_int(json_field(name, variable->base == NONE ? "object" : "variable"), NONE);
}

static void add_path(Glossary *glossary, json_object *source, int number) {
    const Variable *variable = &glossary->function->variables.at[number];
    json_object *type = json_field(json_field(source, "types"), wide_text(variable->access->view));
    bool is_array = variable->kind == VARIABLE_ARRAY;
    if (!type && !is_array)
        return;
    Name *name = (Name *)glossary_find(glossary, variable->name);
    if (!name) {
        PUSH(glossary->names, name_of(glossary->function, type));
        name = &glossary->names.at[glossary->names.count - 1];
        name->spelling = variable->name;
        name->is_path = true;
        name->type = is_array ? arena_format("%s[]", name->type) : name->type;
    }
    if (is_array) {
        name->elements = number;
    } else if (!variable->hidden) {
        Name typed = name_of(glossary->function, type);
        name->variable = number;
        name->stride = typed.stride;
        name->pointee = typed.pointee;
    }
}

Glossary glossary_of_names(const Function *function, json_object *source, json_object *numbers) {
    Glossary glossary = {.function = function, .language = &function->unit->language};
    json_object *names = json_field(source, "names");
    for (int i = 0; i < json_count(numbers ? numbers : names); i++) {
        json_object *name = json_item(names, numbers ? json_int(json_item(numbers, i), NONE) : i);
        PUSH(glossary.names, name_of(function, name));
        for (int v = 0; v < function->variables.count; v++) {
            if (starts_at(function, &function->variables.at[v], name))
                add_path(&glossary, source, v);
        }
    }
    return glossary;
}

Glossary glossary_of_slot(const Function *function, json_object *source, int slot) {
    json_object *in_scope = json_field(json_item(json_field(source, "slots"), slot), "names");
    return glossary_of_names(function, in_scope ? source : NULL, in_scope);
}

const Name *glossary_find(const Glossary *glossary, const char *spelling) {
    EACH(name, glossary->names) {
        if (strcmp(name->spelling, spelling) == 0)
            return name;
    }
    return NULL;
}

bool glossary_cast(const Glossary *glossary, const char *spelling, Type *type) {
    if (language_type(glossary->language, spelling, type))
        return true;
    /* A typedef is known to exist, and what it is, only from a variable that has it. */
    EACH(name, glossary->names) {
        if (!glossary->language->typedefs || name->variable == NONE || strcmp(name->type, spelling) != 0)
            continue;
        *type = glossary->function->variables.at[name->variable].type;
        if (!type->is_pointer && type->bits % 8 == 0)
            return !glossary_find(glossary, spelling);
    }
    return false;
}

static bool has_c_suffix(const char *spelling) {
    const char *suffix = spelling + strcspn(spelling, "uUlL");
    static const char suffixes[] = "  u U l L ul uL Ul UL lu lU Lu LU ll LL ull uLL Ull ULL llu llU LLu LLU ";
    return !strchr(spelling, '_') && strstr(suffixes, arena_format(" %s ", suffix));
}

bool glossary_literal(const Glossary *glossary, const char *spelling, Wide value, Type *type) {
    *type = TYPE_INT;
    if (spelling[0] == '\'')
        return true;
    const char *first_l = strpbrk(spelling, "lL");
    /* Where no type is unsigned, a literal that fills its type stands for a negative number. */
    if (!language_cast(glossary->language, TYPE_INT.bits, false)) {
        type->bits = first_l ? 64 : 32;
        return value < wide_power_of_two(type->bits);
    }
    bool is_unsigned = strpbrk(spelling, "uU") != NULL;
    Type of_long = TYPE_INT;
    language_type(glossary->language, "long", &of_long);
    int least = !first_l ? 32 : strpbrk(first_l + 1, "lL") ? 64 : of_long.bits;
    for (int bits = least; bits <= 64 && has_c_suffix(spelling); bits *= 2) {
        *type = (Type){bits, !is_unsigned, false};
        if (value > type_max(*type) && spelling[0] == '0')
            type->is_signed = false;
        if (value <= type_max(*type))
            return true;
    }
    return false;
}
