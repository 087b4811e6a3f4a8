/* Writes values at a loop's entry the way a person would: as `0`, `lo` or `buf + len` where the code before the loop
 * allows, and as \entry(...) otherwise. */
#include "engine/learn/learn.h"

enum { MAX_STEADY_IN_SUM = 3 };

bool is_address_free(const Analysis *analysis, Term sum) {
    Wide addresses = 0;
    for (int i = 0; i < sum_count(sum); i++) {
        Term part = sum_part(sum, i);
        if (part->kind == TERM_SYMBOL && part->variable != NONE &&
            analysis_variable(analysis, part->variable)->type.is_pointer)
            addresses += sum_coefficient(sum, i);
    }
    return addresses == 0;
}

/* Writes a value as a sum of steady variables and a constant, such as `buf + len`, or returns NULL. Each round
 * subtracts the variable that leaves the fewest parts. */
static Term express(const Analysis *analysis, int loop, Term rest, bool ignore_wraps) {
    State head = analysis->graph->loops[loop].head;
    Term expressed = term_constant(0);
    for (int used = 0; used < MAX_STEADY_IN_SUM && !term_is_constant(rest); used++) {
        Term best_rest = rest;
        Term best_part = NULL;
        EACH(steady, analysis->loops[loop].steady) {
            Term value = state_peek(analysis->graph, head, (*steady)->variable);
            if (term_is_constant(value) || !vocabulary_is_numeric(analysis, *steady) ||
                !vocabulary_is_visible(analysis, analysis->flow->loops.at[loop].head, (*steady)->variable))
                continue;
            if (ignore_wraps && sum_coefficient_of(rest, sum_part(value, 0)) == 0 && term_size(value) < 40)
                value = term_without_wraps(value);
            Wide wanted = term_is_constant(value) ? 0 : sum_coefficient_of(rest, sum_part(value, 0));
            if (wanted == 0 || wanted % sum_coefficient(value, 0) != 0)
                continue;
            Wide factor = wanted / sum_coefficient(value, 0);
            Term smaller = term_combine(rest, -factor, value);
            if (sum_count(smaller) < sum_count(best_rest)) {
                best_rest = smaller;
                best_part = term_scale(*steady, factor);
            }
        }
        if (!best_part)
            return NULL;
        rest = best_rest;
        expressed = term_add(expressed, best_part);
    }
    return term_is_constant(rest) ? term_add(expressed, rest) : NULL;
}

Term entry_express(const Analysis *analysis, int loop, Term value) {
    return express(analysis, loop, value, false);
}

static Term at_entry(Term x, void *context) {
    return x->role == ROLE_VARIABLE ? analysis_symbol(context, ROLE_ENTRY, x->variable) : NULL;
}

TermList entry_values(Analysis *analysis, int loop, Term sum) {
    TermList ways = {0};
    Term value = graph_instantiate(analysis->graph, loop, analysis->graph->loops[loop].entry, sum);
    Term exact = express(analysis, loop, value, false);
    if (exact && is_address_free(analysis, term_subtract(sum, exact))) {
        PUSH(ways, exact);
        return ways;
    }
    Term guess = term_size(value) < 60 ? express(analysis, loop, term_without_wraps(value), true) : NULL;
    if (guess && is_address_free(analysis, term_subtract(sum, guess)))
        PUSH(ways, guess);
    Term by_parts = term_constant(sum_constant(sum));
    for (int i = 0; i < sum_count(sum); i++) {
        Term part = sum_part(sum, i);
        Term start = graph_instantiate(analysis->graph, loop, analysis->graph->loops[loop].entry, part);
        Term written = express(analysis, loop, start, false);
        bool is_usable = written && is_address_free(analysis, term_subtract(part, written));
        bool is_simple = is_usable && (sum_count(written) == 0 || written->kind == TERM_SYMBOL);
        by_parts = term_combine(by_parts, sum_coefficient(sum, i),
                                is_simple ? written : term_rewrite(part, at_entry, analysis));
    }
    PUSH(ways, by_parts);
    return ways;
}

Term entry_value(Analysis *analysis, int loop, Term sum) {
    TermList ways = entry_values(analysis, loop, sum);
    return ways.at[ways.count - 1];
}
