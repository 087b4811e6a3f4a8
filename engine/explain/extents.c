/* Words the guesses about extents. They compute with pointers in bytes, which the printer of facts never does. */
#include "engine/explain/extents.h"

static const Variable *variable_of(const Analysis *analysis, Term part) {
    return part->kind == TERM_SYMBOL && part->variable != NONE ? analysis_variable(analysis, part->variable) : NULL;
}

Term extent_in(const Analysis *analysis, Term side) {
    for (int i = 0; i < sum_count(side); i++) {
        const Variable *variable = variable_of(analysis, sum_part(side, i));
        if (variable && variable_ghost(variable))
            return sum_part(side, i);
    }
    return NULL;
}

static const char *monomial_text(Term part) {
    return part->kind == TERM_PRODUCT ? arena_format("_%d * _%d", part->parts[0]->variable, part->parts[1]->variable)
                                      : arena_format("_%d", part->variable);
}

static bool is_product_of_numbers(const Analysis *analysis, Term part) {
    bool is = part->kind == TERM_PRODUCT && part->count == 2;
    for (int i = 0; is && i < 2; i++) {
        const Variable *factor = variable_of(analysis, part->parts[i]);
        is = factor && !factor->type.is_pointer && !variable_ghost(factor);
    }
    return is;
}

static const char *sum_text(Term sum) {
    const char *text = "";
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int i = 0; i < sum_count(sum); i++) {
            Wide factor = sign * sum_coefficient(sum, i);
            const char *joint = sign < 0 ? " - " : *text ? " + " : "";
            if (factor > 0)
                text = arena_format("%s%s%s%s%s", text, joint, factor > 1 ? wide_text(factor) : "",
                                    factor > 1 ? " * " : "", monomial_text(sum_part(sum, i)));
        }
    }
    Wide constant = sum_constant(sum);
    if (!*text || constant == 0)
        return *text ? text : wide_text(constant);
    return arena_format("%s %c %s", text, constant < 0 ? '-' : '+', wide_text(wide_abs(constant)));
}

const char *extent_text(const Analysis *analysis, Term side) {
    Term room = extent_in(analysis, side);
    Term bytes = term_add(side, room);
    Wide addresses = 0;
    bool can_be_positive = sum_count(bytes) == 0 && sum_constant(bytes) > 0;
    for (int i = 0; i < sum_count(bytes); i++) {
        const Variable *variable = variable_of(analysis, sum_part(bytes, i));
        if (variable ? variable_ghost(variable) : !is_product_of_numbers(analysis, sum_part(bytes, i)))
            return NULL;
        addresses += variable && variable->type.is_pointer ? sum_coefficient(bytes, i) : 0;
        can_be_positive |= sum_coefficient(bytes, i) > 0;
    }
    int base = variable_of(analysis, room)->base;
    if (addresses != 0 || !can_be_positive || base == NONE)
        return NULL;
    int stride = analysis_variable(analysis, base)->stride;
    bool is_whole = sum_constant(bytes) % stride == 0 && (sum_count(bytes) == 0 || sum_gcd(bytes) % stride == 0);
    int unit = is_whole ? stride : 1;
    return arena_format("%d * (%s) <= _%d", unit, sum_text(sum_divide_exactly(bytes, unit)), room->variable);
}

const char *extent_order_text(const Analysis *analysis, Term side) {
    int ends[2] = {NONE, NONE};
    for (int i = 0; i < sum_count(side); i++) {
        const Variable *variable = variable_of(analysis, sum_part(side, i));
        if (variable && variable->type.is_pointer)
            ends[sum_coefficient(side, i) > 0] = sum_part(side, i)->variable;
    }
    return ends[0] == NONE || ends[1] == NONE ? NULL : arena_format("_%d <= _%d", ends[0], ends[1]);
}
