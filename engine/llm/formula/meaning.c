/* What a formula means to the solver. gcc-plugin/inject/formula.cc is its twin for the running program. */
#include "engine/llm/formula/formula.h"

static Term value_of(const Formula *formula, const Valuation *valuation) {
    if (valuation->values)
        return valuation->values[formula->variable];
    return term_symbol(ROLE_VARIABLE, formula->variable, &valuation->function->variables.at[formula->variable]);
}

static bool is_operation(const Formula *formula, Op first, Op last) {
    return formula->kind == FORMULA_OPERATION && formula->op >= first && formula->op <= last;
}

static bool is_truth_value(const Formula *formula) {
    if (is_operation(formula, OP_SELECT, OP_SELECT))
        return is_truth_value(formula->parts.at[1]) && is_truth_value(formula->parts.at[2]);
    return is_operation(formula, OP_EQ, OP_GE) ||
           (formula->kind == FORMULA_CONSTANT && (formula->constant == 0 || formula->constant == 1));
}

static Term comparison(const Formula *formula, const Valuation *valuation) {
    const Formula *left = formula->parts.at[0];
    const Formula *right = formula->parts.at[1];
    Op op = formula->op;
    if (op > OP_NE) {
        Term x = formula_number(op >= OP_GT ? right : left, valuation);
        Term y = formula_number(op >= OP_GT ? left : right, valuation);
        return op == OP_LT || op == OP_GT ? term_lt(x, y) : term_le(x, y);
    }
    Term equal;
    if (is_truth_value(left) && is_truth_value(right)) {
        Term first = formula_truth(left, valuation);
        equal = term_choose(formula_truth(right, valuation), first, term_not(first));
    } else {
        equal = term_eq(formula_number(left, valuation), formula_number(right, valuation));
    }
    return op == OP_EQ ? equal : term_not(equal);
}

Term formula_truth(const Formula *formula, const Valuation *valuation) {
    if (is_operation(formula, OP_EQ, OP_GE))
        return comparison(formula, valuation);
    if (!is_operation(formula, OP_SELECT, OP_SELECT))
        return term_nonzero(formula_number(formula, valuation));
    Term condition = formula_truth(formula->parts.at[0], valuation);
    Term then = formula_truth(formula->parts.at[1], valuation);
    return term_choose(condition, then, formula_truth(formula->parts.at[2], valuation));
}

static Term unbounded_result(Op op, Term x, Term y) {
    if (op == OP_ADD || op == OP_SUB)
        return term_combine(x, op == OP_ADD ? 1 : -1, y);
    return op == OP_MUL ? term_multiply(x, y) : term_operation(op, x, y);
}

Term formula_number(const Formula *formula, const Valuation *valuation) {
    if (formula->kind != FORMULA_OPERATION)
        return formula->kind == FORMULA_CONSTANT ? term_constant(formula->constant) : value_of(formula, valuation);
    if (is_truth_value(formula))
        return term_indicator(formula_truth(formula, valuation));
    const Formula *const *parts = formula->parts.at;
    if (formula->op == OP_SELECT) {
        Term condition = formula_truth(parts[0], valuation);
        Term then = formula_number(parts[1], valuation);
        return term_ite(condition, then, formula_number(parts[2], valuation));
    }
    Term x = formula_number(parts[0], valuation);
    if (formula->op == OP_LOAD)
        return term_select(value_of(formula, valuation), 1, &x);
    bool fits = formula->is_exact;
    if (formula->op == OP_COPY)
        fits |=
            type_min(parts[0]->type) >= type_min(formula->type) && type_max(parts[0]->type) <= type_max(formula->type);
    else
        x = unbounded_result(formula->op, x, formula_number(parts[1], valuation));
    return fits ? x : term_wrap(x, formula->type);
}

static Term own_conditions(const Formula *formula, const Valuation *valuation) {
    Type type = formula->type;
    bool divides = is_operation(formula, OP_DIV, OP_REM);
    if (!divides && !is_operation(formula, OP_SHL, OP_SHR))
        return formula->is_exact ? term_within(formula_number(formula, valuation), type_min(type), type_max(type))
                                 : term_truth(true);
    Term y = formula_number(formula->parts.at[1], valuation);
    if (!divides)
        return term_within(y, 0, type.bits - 1);
    Term is_least = term_eq(formula_number(formula->parts.at[0], valuation), term_constant(type_min(type)));
    Term overflows = formula->is_exact ? term_and(is_least, term_eq(y, term_constant(-1))) : term_truth(false);
    return term_and(term_nonzero(y), term_not(overflows));
}

Term formula_defined(const Formula *formula, const Valuation *valuation) {
    if (is_operation(formula, OP_SELECT, OP_SELECT)) {
        Term condition = formula_truth(formula->parts.at[0], valuation);
        Term then = formula_defined(formula->parts.at[1], valuation);
        Term chosen = term_choose(condition, then, formula_defined(formula->parts.at[2], valuation));
        return term_and(formula_defined(formula->parts.at[0], valuation), chosen);
    }
    Term defined = own_conditions(formula, valuation);
    EACH(part, formula->parts)
        defined = term_and(defined, formula_defined(*part, valuation));
    return defined;
}
