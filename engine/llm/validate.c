/* Validates a suggestion for C: it parses, has a type, has no side effect, and reads only what is safe in its place. */
#include "engine/llm/judge.h"
#include "engine/llm/probe.h"

enum { MOST_READS = 16 };

static bool divides_two_words(const Formula *part) {
    return part->kind == FORMULA_OPERATION && (part->op == OP_DIV || part->op == OP_REM) && part->type.bits > 32;
}

static bool is_always_undefined(const Function *function, const Formula *formula) {
    return formula_defined(formula, &(Valuation){.function = function})->kind == TERM_FALSE;
}

static json_object *check_of(const Function *function, const Formula *formula) {
    json_object *check = json_object_new_object();
    json_object_object_add(check, "formula", formula_json(function, formula));
    json_object *values = json_set_array(check, "values");
    FormulaList reads = formula_reads(formula);
    EACH(read, reads) {
        if ((*read)->kind != FORMULA_VARIABLE)
            continue;
        json_object *value = json_append_object(values);
        json_set_text(value, "name", (*read)->spelling);
        json_set_text(value, "type", formula_type_name(formula_promoted(*read)->type));
        json_object *number = json_set_array(value, "expr");
        json_object_array_add(number, json_object_new_string("var"));
        json_object_array_add(number, json_object_new_int(function->variables.at[(*read)->variable].number));
    }
    return check;
}

static Refusal examine(const Driver *driver, const Function *function, Suggestion *suggestion) {
    json_object *source = llm_source(function);
    Glossary glossary = glossary_of_slot(function, source, suggestion->slot);
    Refusal refusal;
    Probe probe = {.formula = formula_of_text(&glossary, suggestion->text, &refusal),
                   .slot = json_item(json_field(source, "slots"), suggestion->slot)};
    if (!probe.formula)
        return refusal;
    if (formula_reads(probe.formula).count > MOST_READS)
        return (Refusal){"other", "it reads too many values; split it"};
    if (function->unit->language.widest <= 64 && formula_has(probe.formula, divides_two_words))
        return (Refusal){"other", "a check cannot divide 64-bit numbers on this target"};
    terms_begin();
    if (is_always_undefined(function, probe.formula))
        return (Refusal){"unsafe", "it divides by zero, overflows, or shifts too far"};
    refusal = probe_safety(probes_insert(driver, function, (ProbeList){&probe, 1, 1}), &probe);
    if (!refusal.cause)
        suggestion->check = check_of(function, probe.formula);
    return refusal;
}

void suggestion_validate(Driver *driver, const Function *function, Suggestion *suggestion) {
    probes_prepare(driver, function);
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    Refusal refusal = function->skipped ? (Refusal){"other", function->skipped} : examine(driver, function, suggestion);
    arena_switch(outer);
    suggestion->status = refusal.cause ? SUGGESTION_INVALID : SUGGESTION_SUGGESTED;
    suggestion->cause = refusal.cause;
    suggestion->reason = refusal.cause ? arena_format("%s", refusal.reason) : NULL;
    arena_free(scratch);
}
