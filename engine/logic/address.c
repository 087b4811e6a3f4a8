/* Adding to pointers. */
#include "engine/logic/address.h"

const Variable *pointer_variable(const Function *function, Term x) {
    Term symbol = x->kind == TERM_SELECT ? x->parts[0] : x;
    if (symbol->kind != TERM_SYMBOL || symbol->variable == NONE)
        return NULL;
    const Variable *variable = &function->variables.at[symbol->variable];
    return variable->type.is_pointer && (symbol == x || variable->view) ? variable : NULL;
}

bool sum_has_pointer(const Function *function, Term x) {
    for (int i = 0; i < sum_count(x); i++) {
        if (pointer_variable(function, sum_part(x, i)))
            return true;
    }
    return false;
}

Term address_base(const Function *function, Term address) {
    Term pointer = NULL;
    for (int i = 0; i < sum_count(address); i++) {
        if (!pointer_variable(function, sum_part(address, i)))
            continue;
        if (pointer || sum_coefficient(address, i) != 1)
            return NULL;
        pointer = sum_part(address, i);
    }
    return pointer;
}

static Type distance_type(const Function *function) {
    return (Type){function->unit->language.pointer_bits, .is_signed = true};
}

static Term offset_of(const Function *function, Term address) {
    Term base = address_base(function, address);
    return base ? term_subtract(address, base) : term_constant(0);
}

/* `p + (i + 1)` and `(p + i) + 1` should be one term. Both stay within the object that `p` points into, which is
 * smaller than half of the address space. So their distance from `p` is the sum of the offsets, wrapped once. */
Term address_add(const Function *function, Term address, Term bytes) {
    if (function->addressed)
        return term_add(address, bytes);
    Term offset = offset_of(function, address);
    return term_add(term_subtract(address, offset), term_wrap(term_add(offset, bytes), distance_type(function)));
}

Term address_add_is_exact(const Function *function, Term address, Term bytes) {
    if (function->addressed)
        return term_truth(true);
    Type type = distance_type(function);
    return term_within(term_add(offset_of(function, address), bytes), type_min(type), type_max(type));
}

Term address_as_written(const Function *function, Term x) {
    Wide size = wide_power_of_two(function->unit->language.pointer_bits);
    Term written = x;
    for (int i = 0; i < sum_count(x); i++) {
        Term part = sum_part(x, i);
        if (term_is_signed_wrap(part) && part->constant == size)
            written = term_combine(written, sum_coefficient(x, i), term_subtract(term_open_wrap(part), part));
    }
    return written;
}
