/* Walks over a formula: what it reads, whether it has a part of some kind, and its form in a plan. */
#include "engine/llm/formula/formula.h"

static void add_reads(const Formula *formula, FormulaList *reads) {
    bool is_new = formula->kind == FORMULA_VARIABLE || (formula->kind == FORMULA_OPERATION && formula->op == OP_LOAD);
    EACH(known, *reads)
        is_new &= formula->kind != FORMULA_VARIABLE || (*known)->variable != formula->variable;
    if (is_new)
        PUSH(*reads, formula);
    EACH(part, formula->parts)
        add_reads(*part, reads);
}

FormulaList formula_reads(const Formula *formula) {
    FormulaList reads = {0};
    add_reads(formula, &reads);
    return reads;
}

bool formula_has(const Formula *formula, bool (*test)(const Formula *part)) {
    EACH(part, formula->parts) {
        if (formula_has(*part, test))
            return true;
    }
    return test(formula);
}

const char *formula_type_name(Type type) {
    return type.is_pointer ? "ptr" : type_name(type);
}

json_object *formula_json(const Function *function, const Formula *formula) {
    json_object *json = json_object_new_array();
    bool is_operation = formula->kind == FORMULA_OPERATION;
    const char *word = is_operation ? OP_NAMES[formula->op] : formula->kind == FORMULA_CONSTANT ? "const" : "var";
    json_object_array_add(json, json_object_new_string(word));
    json_object_array_add(json, json_object_new_string(formula_type_name(formula->type)));
    if (formula->kind == FORMULA_CONSTANT)
        json_object_array_add(json, json_object_new_string(wide_text(formula->constant)));
    else if (!is_operation || formula->op == OP_LOAD)
        json_object_array_add(json, json_object_new_int(function->variables.at[formula->variable].number));
    EACH(part, formula->parts)
        json_object_array_add(json, formula_json(function, *part));
    return json;
}
