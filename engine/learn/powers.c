/* Powers, logarithms and Fibonacci numbers have no polynomial. But what grows that fast leaves its type within a
 * hundred iterations, and what is halved is soon gone, so all its values can be listed:
 *
 *     (i == 0 && power == 1) || (i == 1 && power == 2) || (i == 2 && power == 4) || …
 *
 * The same is tried for a loop that may be over after a few iterations, such as one through the months of a year.
 */
#include "engine/learn/examples.h"

enum { MOST_ROWS = 100, ROWS_OF_SHORT_LOOP = 17, LARGEST_VALUE = 60, LARGEST_FACTOR = 16 };

/* What the variable is multiplied by in each iteration, or 0. */
static Wide factor_of(const Changing *changing) {
    Term next = term_without_wraps(changing->next);
    Wide factor = sum_coefficient_of(next, changing->symbol);
    return next == term_scale(changing->symbol, factor) && factor > 1 && factor <= LARGEST_FACTOR ? factor : 0;
}

/* What it is divided by, or 0. A signed quotient is a choice by the sign, of which one arm is the plain division. */
static Wide divisor_of(const Changing *changing) {
    Term next = changing->next;
    for (int arm = 1; arm <= 2 && next->kind == TERM_ITE; arm++)
        next = next->parts[arm]->kind == TERM_DIV ? next->parts[arm] : next;
    bool divides = next->kind == TERM_DIV && next->parts[0] == changing->symbol;
    return divides && next->constant <= LARGEST_FACTOR ? next->constant : 0;
}

static int bits_of(const Analysis *analysis, const Changing *changing) {
    return analysis_variable(analysis, changing->variable)->type.bits;
}

/* That the variable is `start` times some power. One that wraps may have become zero. */
static Term is_multiple_by_power(const Analysis *analysis, const Changing *changing, Term start, Wide factor) {
    TermList cases = {0};
    for (Wide power = 1; power / factor < wide_power_of_two(bits_of(analysis, changing)); power *= factor)
        PUSH(cases, term_eq(changing->symbol, term_scale(start, power)));
    if (!analysis_variable(analysis, changing->variable)->no_overflow)
        PUSH(cases, term_eq(changing->symbol, term_constant(0)));
    return term_junction(TERM_OR, cases);
}

/* A loop that goes back down the powers which an earlier one went up divides exactly. The list of powers shows that,
 * and the remainder is all that a proof about products needs of it. */
void learn_powers(Analysis *analysis, int loop) {
    /* Only the variable that ends the loop is certain to stop at its first power. */
    TermList tests = {0};
    TermList conditions = path_conjuncts(analysis->loops[loop].iteration->loops[loop].back.path);
    EACH(condition, conditions) {
        if (term_collect(*condition, TERM_PRODUCT).count == 0)
            PUSH(tests, *condition);
    }
    Term stay = term_junction(TERM_AND, tests);
    EACH(shrinking, analysis->loops[loop].changing) {
        Wide factor = term_contains(stay, shrinking->symbol) ? divisor_of(shrinking) : 0;
        for (int earlier = 0; factor != 0 && earlier < loop; earlier++) {
            const Changing *growing = vocabulary_find(&analysis->loops[earlier], shrinking->symbol);
            Term start =
                growing && factor_of(growing) == factor ? entry_value(analysis, earlier, growing->symbol) : NULL;
            if (!start || term_has_role(start, ROLE_ENTRY))
                continue;
            Term is_power = is_multiple_by_power(analysis, growing, start, factor);
            Term is_divisible = term_eq(term_mod(shrinking->symbol, factor), term_constant(0));
            propose_if_allowed(analysis, earlier, is_power);
            propose_if_allowed(analysis, loop, is_power);
            propose_if_allowed(analysis, loop, term_or(term_eq(shrinking->symbol, start), is_divisible));
        }
    }
}

typedef struct {
    TermList symbols, values;
} Valuation;

static Term value_in(Term x, void *context) {
    const Valuation *valuation = context;
    int place = term_list_find(valuation->symbols, x);
    return place == NONE ? NULL : valuation->values.at[place];
}

/* NULL unless the next value comes from the listed variables and steady ones, without products or elements. */
static Term step_of(const Analysis *analysis, int loop, Term symbol, TermList listed) {
    const Changing *changing = vocabulary_find(&analysis->loops[loop], symbol);
    if (divisor_of(changing) != 0)
        return term_div(symbol, divisor_of(changing));
    Term next = term_without_wraps(changing->next);
    TermList all = term_closure((TermList){&next, 1, 1});
    EACH(part, all) {
        bool is_unlisted = (*part)->role == ROLE_VARIABLE && term_list_find(listed, *part) == NONE &&
                           bits_has(analysis->flow->loops.at[loop].written, (*part)->variable);
        if (is_unlisted || (*part)->kind == TERM_PRODUCT || (*part)->kind == TERM_SELECT)
            return NULL;
    }
    return term_is_over_variables(next) ? next : NULL;
}

/* The variables whose values depend on one another's alone. */
static TermList closed_variables(const Analysis *analysis, int loop) {
    TermList listed = {0};
    EACH(changing, analysis->loops[loop].changing)
        PUSH(listed, changing->symbol);
    for (int i = 0; i < listed.count; i++) {
        if (!step_of(analysis, loop, listed.at[i], listed)) {
            listed.at[i] = listed.at[--listed.count];
            i = -1;
        }
    }
    return listed;
}

/* Whether no iteration can follow: a variable has left its type, or a quotient has lost every bit. */
static bool is_last_row(const LoopFacts *facts, Valuation row) {
    for (int i = 0; i < row.values.count; i++) {
        Term symbol = row.symbols.at[i];
        Term value = row.values.at[i];
        Wide size = sum_count(value) > 1 ? 0 : wide_max(wide_abs(sum_constant(value)), sum_gcd(value));
        bool is_gone = divisor_of(vocabulary_find(facts, symbol)) != 0 && value->high <= 0;
        if (is_gone || size > symbol->high)
            return true;
    }
    return false;
}

/* False when the values grow too complicated. */
static bool advance(const Analysis *analysis, int loop, Valuation *row) {
    TermList next = {0};
    EACH(symbol, row->symbols) {
        PUSH(next, term_rewrite(step_of(analysis, loop, *symbol, row->symbols), value_in, row));
        if (term_size(next.at[next.count - 1]) > LARGEST_VALUE)
            return false;
    }
    row->values = next;
    return true;
}

void learn_tables(Analysis *analysis, int loop) {
    const LoopFacts *facts = &analysis->loops[loop];
    Valuation row = {.symbols = closed_variables(analysis, loop)};
    EACH(symbol, row.symbols)
        PUSH(row.values, entry_value(analysis, loop, *symbol));
    TermList cases = {0};
    bool is_complete = false;
    do {
        TermList equalities = {0};
        for (int i = 0; i < row.values.count; i++)
            PUSH(equalities, term_eq(row.symbols.at[i], row.values.at[i]));
        PUSH(cases, term_junction(TERM_AND, equalities));
        is_complete = is_last_row(facts, row);
    } while (!is_complete && cases.count < MOST_ROWS && advance(analysis, loop, &row));
    if (!is_complete && cases.count > ROWS_OF_SHORT_LOOP)
        cases.count = ROWS_OF_SHORT_LOOP;
    propose_if_allowed(analysis, loop, term_junction(TERM_OR, cases));
}
