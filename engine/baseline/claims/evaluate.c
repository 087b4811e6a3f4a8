/* The value of a fact in a run, and of what it names. */
#include "engine/baseline/claims/claims.h"

#include <string.h>

enum { MOST_INPUTS_SHOWN = 200, MOST_PARTS = 16 };

static const Snapshot *snapshot_for(const Observation *observation, Role role) {
    return role == ROLE_ENTRY ? observation->entry : role == ROLE_VARIABLE ? observation->head : NULL;
}

static Datum symbol_value(const Observation *observation, Term x) {
    if (x->role == ROLE_RESULT)
        return observation->operands[x->constant];
    const Snapshot *snapshot = snapshot_for(observation, x->role);
    if (x->variable == NONE || (snapshot && !snapshot->variables))
        return datum_inexact();
    return snapshot ? snapshot->variables[x->variable] : machine_peek(observation->machine, operand_of(x->variable));
}

static Datum element_value(const Observation *observation, Term x) {
    const Snapshot *snapshot = snapshot_for(observation, x->parts[0]->role);
    if (snapshot && !snapshot->variables)
        return datum_inexact();
    Datum indexes[2] = {observed_value(observation, x->parts[1]),
                        x->count > 2 ? observed_value(observation, x->parts[2]) : datum_of(0)};
    return machine_peek_element(observation->machine, x->parts[0]->variable, indexes,
                                snapshot ? snapshot->moment : NONE);
}

/* `a || b` is exactly true if one member is, even when the others are inexact; likewise `a && b` and false. */
static Datum junction_value_of(const Observation *observation, Term x) {
    bool deciding = x->kind == TERM_OR;
    Datum result = datum_of(!deciding);
    for (int i = 0; i < x->count; i++) {
        Datum member = observed_value(observation, x->parts[i]);
        if (!is_inexact(member) && (member.number != 0) == deciding)
            return datum_of(deciding);
        result.taint.is_inexact |= is_inexact(member);
    }
    return result;
}

static Datum comparison_value(const Observation *observation, Term x) {
    Datum side = observed_value(observation, x->parts[0]);
    machine_compare(observation->machine, x->hash, side, datum_of(0), 1);
    /* In a proof `\index` is the index as the source has it, but a run sees it wrapped. So two sides that differ by a
     * multiple of the address space do not count as unequal. */
    Wide address_space = wide_power_of_two(observation->procedure->analysis->language->pointer_bits);
    bool differs_by_wrap = x->kind == TERM_EQ && side.number != 0 && side.number % address_space == 0;
    if (is_inexact(side) || (differs_by_wrap && observation->procedure->analysis->language->pointer_arithmetic))
        return datum_inexact();
    return datum_of(x->kind == TERM_EQ ? side.number == 0 : side.number <= 0);
}

static bool is_outside_domain(Term x, const Wide *parts) {
    if (x->kind != TERM_OPERATION)
        return false;
    bool is_shift = x->constant == OP_SHL || x->constant == OP_SHR;
    return is_shift ? parts[1] < 0 || parts[1] > 63 : term_is_division(x) && parts[1] == 0;
}

static Datum computed_value(const Observation *observation, Term x) {
    Wide numbers[MOST_PARTS] = {0};
    Datum hint = datum_of(0);
    for (int i = 0; i < x->count && i < MOST_PARTS; i++) {
        Datum part = observed_value(observation, x->parts[i]);
        numbers[i] = part.number;
        if (x->kind == TERM_SUM || x->kind == TERM_DIV) {
            Datum factor = datum_of(x->kind == TERM_SUM ? x->coefficients[i] : x->constant);
            part = machine_derive(observation->machine, x->kind == TERM_SUM ? OP_MUL : OP_DIV, part, factor, 0);
        }
        hint = machine_derive(observation->machine, OP_ADD, hint, part, 0);
    }
    hint.taint.is_inexact |=
        x->count > MOST_PARTS || is_outside_domain(x, numbers) || !term_apply(x, numbers, &hint.number);
    return hint;
}

Datum observed_value(const Observation *observation, Term x) {
    switch (x->kind) {
    case TERM_SYMBOL:
        return symbol_value(observation, x);
    case TERM_SELECT:
        return element_value(observation, x);
    case TERM_AND:
    case TERM_OR:
        return junction_value_of(observation, x);
    case TERM_LE:
    case TERM_EQ:
        return comparison_value(observation, x);
    case TERM_ITE: {
        Datum condition = observed_value(observation, x->parts[0]);
        return is_inexact(condition) ? condition : observed_value(observation, x->parts[condition.number ? 1 : 2]);
    }
    default:
        return computed_value(observation, x);
    }
}

/* A run names an object after the pointer to it, so "p = \start(p)" would tell a reader nothing. It is shown as
 * "non-null". */
static Binding binding_of(const Observation *observation, const char *name, Wide number, int pointer_stride) {
    const char *pointer =
        pointer_stride > 0 ? machine_pointer_text(observation->machine, number, pointer_stride) : NULL;
    if (pointer && strcmp(pointer, arena_format("\\start(%s)", name)) == 0)
        pointer = "non-null";
    return (Binding){name, pointer, number};
}

BindingList observed_values(const Observation *observation, const FactScope *scope, Term formula) {
    BindingList values = {0};
    TermList all = term_closure((TermList){&formula, 1, 1});
    int stride_of_operands = 0;
    EACH(part, all) {
        const Variable *pointer = pointer_variable(observation->procedure->function, *part);
        stride_of_operands = pointer ? pointer->stride : stride_of_operands;
    }
    EACH(part, all) {
        const Variable *pointer = pointer_variable(observation->procedure->function, *part);
        const char *name = term_is_leaf(*part) ? fact_print(scope, *part) : NULL;
        Datum value = name ? observed_value(observation, *part) : datum_inexact();
        if (is_inexact(value) || (pointer && pointer->kind == VARIABLE_ADDRESS))
            continue;
        bool may_point = (*part)->role == ROLE_RESULT && value.number != 0;
        int stride = pointer ? pointer->stride : may_point * stride_of_operands;
        PUSH(values, binding_of(observation, name, value.number, stride));
    }
    return values;
}

BindingList observed_inputs(const Observation *observation) {
    BindingList inputs = {0};
    for (int i = 0; i < machine_input_count(observation->machine) && i < MOST_INPUTS_SHOWN; i++) {
        const RunInput *input = machine_input(observation->machine, i);
        const char *name = machine_input_name(observation->machine, i);
        int stride = input->variable ? input->variable->stride : 1;
        if (name)
            bindings_add(&inputs, binding_of(observation, name, input->given.value, input->type.is_pointer * stride));
    }
    return inputs;
}
