/* Builds random formulas from the operations that lemmas use. */
#include "tests/engine/formulas.h"

TermList small_symbols(void) {
    TermList symbols = {0};
    PUSH(symbols, term_fresh_number(-8, 7));
    PUSH(symbols, term_fresh_number(0, 6));
    PUSH(symbols, term_fresh_number(-1, 1));
    return symbols;
}

ModelList every_model(TermList symbols) {
    ModelList models = {0};
    for (Wide index = 0;; index++) {
        Model model = {.leaves = symbols};
        Wide rest = index;
        EACH(symbol, symbols) {
            Wide count = (*symbol)->high - (*symbol)->low + 1;
            PUSH(model.values, (*symbol)->low + rest % count);
            rest /= count;
        }
        if (rest > 0)
            return models;
        PUSH(models, model);
    }
}

Model edge_model(Random *random, TermList symbols) {
    Model model = {.leaves = symbols};
    EACH(symbol, symbols) {
        Wide centres[] = {0, 0, 0, (*symbol)->low, (*symbol)->high};
        Wide centre = centres[random_below(random, 5)];
        Wide value = centre + random_below(random, 9) - 4;
        PUSH(model.values, wide_min(wide_max(value, (*symbol)->low), (*symbol)->high));
    }
    return model;
}

Term random_number_term(Random *random, TermList symbols, int depth) {
    if (depth == 0 && random_one_in(random, 4))
        return term_constant(random_below(random, 9) - 4);
    if (depth == 0)
        return symbols.at[random_below(random, symbols.count)];
    Term x = random_number_term(random, symbols, depth - 1);
    Term y = random_number_term(random, symbols, random_below(random, depth));
    switch (random_below(random, 12)) {
    case 0:
        return term_multiply(x, y);
    case 1:
        return term_div(x, 2 + random_below(random, 3));
    case 2:
        return term_mod(x, 2 + random_below(random, 3));
    case 3:
        return term_wrap(x, (Type){.bits = random_one_in(random, 2) ? 8 : 32});
    case 4:
        return term_operation(random_one_in(random, 2) ? OP_DIV : OP_REM, x, y);
    default:
        return term_combine(x, random_one_in(random, 2) ? -1 : random_below(random, 5) - 2, y);
    }
}

Term random_condition(Random *random, TermList symbols, int depth) {
    Term condition;
    if (depth == 0) {
        Term x = random_number_term(random, symbols, random_below(random, 3));
        Term y = random_number_term(random, symbols, random_below(random, 2));
        condition = random_one_in(random, 2) ? term_le(x, y) : term_eq(x, y);
    } else {
        Term x = random_condition(random, symbols, depth - 1);
        Term y = random_condition(random, symbols, random_below(random, depth));
        condition = random_one_in(random, 2) ? term_and(x, y) : term_or(x, y);
    }
    return random_one_in(random, 2) ? term_not(condition) : condition;
}

Query random_query(Random *random, TermList symbols) {
    Query query = {0};
    for (int i = 0; i < 3; i++)
        PUSH(query.hypotheses, random_condition(random, symbols, random_below(random, 2)));
    PUSH(query.goals, random_condition(random, symbols, 1));
    return query;
}

bool is_counterexample(const Model *model, Query query) {
    return model_satisfies(model, term_junction(TERM_AND, query.hypotheses)) &&
           !model_satisfies(model, term_junction(TERM_AND, query.goals));
}

bool has_counterexample(ModelList models, Query query) {
    EACH(model, models) {
        if (is_counterexample(model, query))
            return true;
    }
    return false;
}
