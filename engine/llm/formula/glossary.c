/* What the words of an expression stand for: names in scope, the types of casts, and the types of literals. */
#include "engine/llm/formula/formula.h"

#include <string.h>

static int variable_field(const Function *function, json_object *name, const char *key, bool is_array) {
    int number = json_int(json_field(name, key), NONE);
    bool exists = number >= 0 && number < function->variables.count;
    return exists && (function->variables.at[number].kind == VARIABLE_ARRAY) == is_array ? number : NONE;
}

Glossary glossary_of_slot(const Function *function, json_object *source, int slot) {
    Glossary glossary = {.function = function, .language = &function->unit->language};
    json_object *in_scope = json_field(json_item(json_field(source, "slots"), slot), "names");
    for (int i = 0; i < json_count(in_scope); i++) {
        json_object *json = json_item(json_field(source, "names"), json_int(json_item(in_scope, i), NONE));
        Name name = {.spelling = json_text(json_field(json, "name"), ""),
                     .type = json_text(json_field(json, "type"), ""),
                     .variable = variable_field(function, json, "variable", false),
                     .elements = variable_field(function, json, "elements", true),
                     .length = variable_field(function, json, "length", false),
                     .stride = json_int(json_field(json, "stride"), 0),
                     .pointee = json_text(json_field(json, "pointee"), NULL)};
        name.is_constant = wide_parse(json_text(json_field(json, "value"), ""), &name.value);
        PUSH(glossary.names, name);
    }
    return glossary;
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
