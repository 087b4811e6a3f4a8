/* What the words of an expression stand for: names in scope, the types of casts, and the types of literals. */
#include "engine/model/formula/formula.h"

#include <string.h>

static bool is_java(const Function *function) {
    return !function->unit->language.pointer_arithmetic;
}

static int variable_field(const Function *function, json_object *name, const char *key, bool is_array) {
    int number = json_int(json_field(name, key), NONE);
    bool exists = number >= 0 && number < function->variables.count;
    return exists && (function->variables.at[number].kind == VARIABLE_ARRAY) == is_array ? number : NONE;
}

Glossary glossary_of_slot(const Function *function, json_object *source, int slot) {
    Glossary glossary = {.function = function, .is_java = is_java(function)};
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

/* A pointer and the elements behind it have one spelling. Of other namesakes, the first is meant. */
Glossary glossary_of_lemmas(const Function *function, IntList variables) {
    Glossary glossary = {.function = function, .is_java = is_java(function), .is_lemma = true};
    EACH(number, variables) {
        const Variable *variable = &function->variables.at[*number];
        if (!variable->name)
            continue;
        if (!glossary_find(&glossary, variable->name))
            PUSH(glossary.names, ((Name){variable->name, "", NONE, NONE, NONE, .stride = 0}));
        Name *name = (Name *)glossary_find(&glossary, variable->name);
        if (variable->kind == VARIABLE_ARRAY && name->elements == NONE) {
            name->elements = *number;
        } else if (variable->kind != VARIABLE_ARRAY && name->variable == NONE) {
            name->variable = *number;
            name->stride = variable->stride;
        }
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

static int long_bits(const Glossary *glossary) {
    const char *widest = json_text(json_field(glossary->function->unit->language.casts, "i64"), "long");
    return strcmp(widest, "long") == 0 ? 64 : 32;
}

typedef struct {
    const char *spelling;
    int bits; /* 0 for those of long */
    bool is_signed;
} TypeWord;

static const TypeWord JAVA_TYPES[] = {{"byte", 8, true}, {"short", 16, true}, {"char", 16, false},
                                      {"int", 32, true}, {"long", 64, true},  {NULL, 0, false}};
static const TypeWord C_TYPES[] = {{"signed char", 8, true},
                                   {"unsigned char", 8, false},
                                   {"short", 16, true},
                                   {"unsigned short", 16, false},
                                   {"int", 32, true},
                                   {"unsigned", 32, false},
                                   {"unsigned int", 32, false},
                                   {"long", 0, true},
                                   {"unsigned long", 0, false},
                                   {"long long", 64, true},
                                   {"unsigned long long", 64, false},
                                   {NULL, 0, false}};

bool glossary_cast(const Glossary *glossary, const char *spelling, Type *type) {
    for (const TypeWord *word = glossary->is_java ? JAVA_TYPES : C_TYPES; word->spelling; word++) {
        *type = (Type){word->bits ? word->bits : long_bits(glossary), word->is_signed, false};
        if (strcmp(word->spelling, spelling) == 0)
            return true;
    }
    /* A typedef is known to exist, and what it is, only from a variable that has it. */
    EACH(name, glossary->names) {
        if (glossary->is_java || name->variable == NONE || strcmp(name->type, spelling) != 0)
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
    if (glossary->is_java) {
        type->bits = first_l ? 64 : 32;
        return value < wide_power_of_two(type->bits);
    }
    bool is_unsigned = strpbrk(spelling, "uU") != NULL;
    int least = !first_l ? 32 : strpbrk(first_l + 1, "lL") ? 64 : long_bits(glossary);
    for (int bits = least; bits <= 64 && has_c_suffix(spelling); bits *= 2) {
        *type = (Type){bits, !is_unsigned, false};
        if (value > type_max(*type) && spelling[0] == '0')
            type->is_signed = false;
        if (value <= type_max(*type))
            return true;
    }
    return false;
}
