/* Turns nonlinear reasoning into linear. Goals are split by cases until their products are plain monomials, and the
 * query gets tautologies about those: equalities multiplied by monomials, signs, and monotonicity. cvc5 can then treat
 * each monomial as an unknown of its own, which is quick and seldom misses a polynomial invariant. */
#include "engine/solver/solver.h"

enum { MAX_SPLIT_DEPTH = 7, MAX_CASES = 200, MAX_MULTIPLES = 200, MAX_SIGNED_PRODUCTS = 24 };

/* Goals first, so that their monomials are multiplied before the budget runs out. */
static TermList closure_of(Query query) {
    TermList roots = {0};
    EACH(goal, query.goals)
        PUSH(roots, *goal);
    EACH(hypothesis, query.hypotheses)
        PUSH(roots, *hypothesis);
    return term_closure(roots);
}

bool query_is_nonlinear(Query query) {
    TermList all = closure_of(query);
    EACH(term, all) {
        if ((*term)->kind == TERM_PRODUCT)
            return true;
    }
    return false;
}

/* The condition of a choice inside a product, or NULL. */
static Term choice_in_product(Term formula) {
    TermList products = term_collect(formula, TERM_PRODUCT);
    EACH(product, products) {
        TermList choices = term_collect(*product, TERM_ITE);
        if (choices.count > 0)
            return choices.at[choices.count - 1]->parts[0];
    }
    return NULL;
}

static Term split_cases(Term formula, int depth, int *cases_left) {
    Term condition = depth > 0 && *cases_left > 0 ? choice_in_product(formula) : NULL;
    if (!condition)
        return formula;
    --*cases_left;
    Term then = split_cases(term_replace(formula, condition, term_truth(true)), depth - 1, cases_left);
    Term otherwise = split_cases(term_replace(formula, condition, term_truth(false)), depth - 1, cases_left);
    return term_and(term_implies(condition, then), term_or(condition, otherwise));
}

/* monomial / divisor, or NULL unless that is a proper monomial. */
static Term cofactor(Term monomial, Term divisor) {
    if (divisor == monomial || !product_divides(divisor, monomial))
        return NULL;
    Term rest = term_constant(1);
    for (int i = 0, matched = 0; i < monomial->count; i++) {
        if (matched < product_count(divisor) && monomial->parts[i] == product_factor(divisor, matched))
            matched++;
        else
            rest = term_multiply(rest, monomial->parts[i]);
    }
    return rest;
}

typedef struct {
    Term when, zero; /* when the condition holds, the number is zero */
    Term pivot;      /* the only part to eliminate, or NULL for any */
} Equation;

typedef LIST(Equation) EquationList;

/* The solver assumes a sole goal to be false, so facts of the form "if the goal holds, then ..." would be useless. */
static bool is_refuted_goal(Term equality, TermList goals) {
    return goals.count == 1 && goals.at[0] == equality;
}

static EquationList equations_in(TermList all, TermList goals) {
    EquationList equations = {0};
    EACH(term, all) {
        Term x = *term;
        if (x->kind == TERM_EQ && !is_refuted_goal(x, goals))
            PUSH(equations, ((Equation){x, x->parts[0], NULL}));
        for (int bit = 0; x->kind == TERM_MOD && x->constant == 2 && bit < 2; bit++)
            PUSH(equations, ((Equation){term_eq(x, term_constant(bit)), term_offset(x, -bit), x}));
        if (x->kind == TERM_DIV) {
            Term remainder = term_mod(x->parts[0], x->constant);
            Term whole = term_combine(remainder, x->constant, x);
            PUSH(equations, ((Equation){term_truth(true), term_subtract(whole, x->parts[0]), x}));
        }
    }
    return equations;
}

static TermMap seen;

static bool is_new(Term x) {
    bool was_seen = term_map_get(&seen, x) != NONE;
    term_map_set(&seen, x, 1);
    return !was_seen;
}

static void multiply_equation(Equation equation, Term monomial, TermList *facts, TermList *monomials,
                              TermList *multiplied) {
    for (int i = 0; i < sum_count(equation.zero) && facts->count < MAX_MULTIPLES; i++) {
        Term part = sum_part(equation.zero, i);
        Term factor = !equation.pivot || equation.pivot == part ? cofactor(monomial, part) : NULL;
        Term product = factor ? term_multiply(equation.zero, factor) : NULL;
        Term fact = product ? term_implies(equation.when, term_eq(product, term_constant(0))) : NULL;
        if (!fact || fact->kind == TERM_TRUE || !is_new(fact))
            continue;
        PUSH(*facts, fact);
        PUSH(*multiplied, equation.zero);
        PUSH(*multiplied, factor);
        for (int j = 0; j < sum_count(product); j++) {
            Term made = sum_part(product, j);
            if (made->kind == TERM_PRODUCT && made->count <= monomial->count && is_new(made))
                PUSH(*monomials, made);
        }
    }
}

static Term at_least(Term x, Wide bound) {
    return term_le(term_constant(bound), x);
}

static void add_sign_facts(Term product, TermList *facts) {
    Term x = product->parts[0];
    Term y = cofactor(product, x);
    if (x == y)
        PUSH(*facts, term_and(term_le(x, product), term_le(term_scale(x, -1), product)));
    PUSH(*facts, term_implies(term_and(at_least(x, 0), at_least(y, 0)), at_least(product, 0)));
    PUSH(*facts,
         term_implies(term_and(at_least(x, 1), at_least(y, 1)), term_le(term_add(x, y), term_offset(product, 1))));
    PUSH(*facts,
         term_implies(term_or(term_not(term_nonzero(x)), term_not(term_nonzero(y))), term_not(term_nonzero(product))));
}

/* With a shared factor that is not negative, products are ordered as their other factors are. */
static void add_order_facts(Term first, Term second, TermList *facts) {
    for (int i = 0; first->count == 2 && second->count == 2 && i < 2; i++) {
        Term shared = first->parts[i];
        Term x = first->parts[1 - i];
        Term y = cofactor(second, shared);
        if (!y)
            continue;
        PUSH(*facts,
             term_implies(term_and(at_least(shared, 0), term_lt(x, y)), term_le(term_add(first, shared), second)));
        PUSH(*facts,
             term_implies(term_and(at_least(shared, 0), term_lt(y, x)), term_le(term_add(second, shared), first)));
        PUSH(*facts, term_implies(term_eq(x, y), term_eq(first, second)));
    }
}

/* Uses a linear equality among the hypotheses to remove a symbol from everything else. */
static void eliminate(Query query, int equality) {
    Term x = query.hypotheses.at[equality];
    Term sum = x->kind == TERM_EQ && term_collect(x, TERM_PRODUCT).count == 0 ? x->parts[0] : NULL;
    for (int i = sum ? sum_count(sum) - 1 : NONE; i >= 0; i--) {
        Term symbol = sum_part(sum, i);
        Term value = term_combine(symbol, -sum_coefficient(sum, i), sum);
        if (symbol->kind != TERM_SYMBOL || wide_abs(sum_coefficient(sum, i)) != 1 || term_contains(value, symbol))
            continue;
        EACH(goal, query.goals)
            *goal = term_replace(*goal, symbol, value);
        EACH(hypothesis, query.hypotheses)
            *hypothesis = term_replace(*hypothesis, symbol, value);
        query.hypotheses.at[equality] = x;
        return;
    }
}

static bool is_table_of_equalities(Term hypothesis) {
    int equalities = 0;
    for (int i = 0; term_is_table(hypothesis) && i < hypothesis->count; i++)
        equalities += hypothesis->parts[i]->kind == TERM_EQ;
    return 2 * equalities > hypothesis->count;
}

Query query_split_products(Query query) {
    Query split = {0};
    bool is_all_about_products = true;
    EACH(goal, query.goals) {
        PUSH(split.goals, *goal);
        is_all_about_products &= term_collect(*goal, TERM_PRODUCT).count > 0;
    }
    EACH(hypothesis, query.hypotheses) {
        if (!is_all_about_products || !is_table_of_equalities(*hypothesis))
            PUSH(split.hypotheses, *hypothesis);
    }
    query_remove_wraps(&split);
    for (int i = 0; i < split.hypotheses.count; i++) {
        /* After a loop, its invariant `i <= n` and its exit test `i >= n` give `i == n`, which can eliminate a
         * symbol. */
        Term side = term_inequality_side(split.hypotheses.at[i]);
        if (side && term_list_find(split.hypotheses, term_le(term_constant(0), side)) != NONE)
            split.hypotheses.at[i] = term_eq(side, term_constant(0));
        eliminate(split, i);
    }
    int cases_left = MAX_CASES;
    EACH(goal, split.goals)
        *goal = split_cases(*goal, MAX_SPLIT_DEPTH, &cases_left);
    EACH(hypothesis, split.hypotheses)
        *hypothesis = split_cases(*hypothesis, MAX_SPLIT_DEPTH, &cases_left);
    query_add_facts(&split, true);
    return split;
}

Query query_linearise(Query query, int multiplying_rounds) {
    TermList all = closure_of(query);
    EquationList equations = equations_in(all, query.goals);
    TermList monomials = {0};
    TermList facts = {0};
    TermList multiplied = {0};
    term_map_clear(&seen);
    EACH(term, all) {
        if ((*term)->kind == TERM_PRODUCT && is_new(*term))
            PUSH(monomials, *term);
    }
    int original_count = multiplying_rounds > 0 ? monomials.count : 0;
    for (int round = 0, first = 0; round < multiplying_rounds; round++) {
        for (int end = monomials.count; first < end; first++) {
            EACH(equation, equations)
                multiply_equation(*equation, monomials.at[first], &facts, &monomials, &multiplied);
        }
    }
    for (int i = 0; i < original_count && i < MAX_SIGNED_PRODUCTS; i++) {
        add_sign_facts(monomials.at[i], &facts);
        for (int j = 0; j < i; j++)
            add_order_facts(monomials.at[i], monomials.at[j], &facts);
    }
    EACH(hypothesis, query.hypotheses)
        PUSH(facts, *hypothesis);
    return (Query){.hypotheses = facts, .goals = query.goals, .products_are_unknowns = true, .multiplied = multiplied};
}
