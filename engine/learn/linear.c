/* Learners of linear facts, each relative to the values at entry: bounds on one variable, bounds on the sum or
 * difference of two, sums that never change, and remainders. */
#include "engine/learn/field.h"
#include "engine/learn/learn.h"

enum { MAX_PAIRED = 6, MAX_CONSERVED_FACTOR = 1 << 16 };

static void propose_entry_bounds(Analysis *analysis, int loop, Term sum) {
    Wide step;
    bool is_constant = steps_of_sum(&analysis->loops[loop], sum, &step);
    TermList starts = entry_values(analysis, loop, sum);
    EACH(start, starts) {
        if (!is_constant || step > 0)
            lemma_propose(analysis, loop, term_le(*start, sum));
        if (!is_constant || step < 0)
            lemma_propose(analysis, loop, term_le(sum, *start));
    }
}

static bool is_pointer(const Analysis *analysis, Term symbol) {
    return analysis_variable(analysis, symbol->variable)->type.is_pointer;
}

/* Constants that flow into a variable, as in `state = 3` or `i = (i + 1) & 7`, suggest its range. */
static void propose_assigned_bounds(Analysis *analysis, int loop, Term symbol, Term next, int depth) {
    if (next->kind == TERM_ITE && depth > 0) {
        propose_assigned_bounds(analysis, loop, symbol, next->parts[1], depth - 1);
        propose_assigned_bounds(analysis, loop, symbol, next->parts[2], depth - 1);
    } else if (next->high - next->low < (symbol->high - symbol->low) / 4) {
        lemma_propose(analysis, loop, term_le(term_constant(next->low), symbol));
        lemma_propose(analysis, loop, term_le(symbol, term_constant(next->high)));
    }
}

void learn_bounds(Analysis *analysis, int loop) {
    EACH(changing, analysis->loops[loop].changing) {
        Term symbol = changing->symbol;
        if (!vocabulary_is_numeric(analysis, symbol))
            continue;
        propose_entry_bounds(analysis, loop, symbol);
        if (is_pointer(analysis, symbol))
            continue;
        lemma_propose(analysis, loop, term_le(term_constant(0), symbol));
        propose_assigned_bounds(analysis, loop, symbol, changing->next, 3);
    }
}

static int stride_of(const Analysis *analysis, Term symbol) {
    return is_pointer(analysis, symbol) ? analysis_variable(analysis, symbol->variable)->stride : 1;
}

/* A value that is copied or computed from another is often ordered with it, as `best` is with `i`. */
static void propose_orders(Analysis *analysis, int loop, const Changing *changing, Term other) {
    if (other == changing->symbol || !vocabulary_is_numeric(analysis, other) ||
        is_pointer(analysis, other) != is_pointer(analysis, changing->symbol) ||
        !term_flows_from(changing->next, other))
        return;
    lemma_propose(analysis, loop, term_le(changing->symbol, other));
    lemma_propose(analysis, loop, term_le(other, changing->symbol));
    lemma_propose(analysis, loop, term_lt(changing->symbol, other));
    lemma_propose(analysis, loop, term_lt(other, changing->symbol));
}

void learn_octagons(Analysis *analysis, int loop) {
    const LoopFacts *facts = &analysis->loops[loop];
    int count = facts->changing.count < MAX_PAIRED ? facts->changing.count : MAX_PAIRED;
    for (int i = 0; i < count; i++) {
        const Changing *first = &facts->changing.at[i];
        if (!vocabulary_is_numeric(analysis, first->symbol))
            continue;
        for (int j = 0; j < facts->steady.count && j < MAX_PAIRED; j++)
            propose_orders(analysis, loop, first, facts->steady.at[j]);
        for (int j = 0; j < count; j++) {
            const Changing *second = &facts->changing.at[j];
            propose_orders(analysis, loop, first, second->symbol);
            bool is_settled = first->has_constant_step && second->has_constant_step; /* left to learn_conserved_sums */
            if (j <= i || is_settled || !first->is_counter || !second->is_counter ||
                !vocabulary_is_numeric(analysis, second->symbol))
                continue;
            Term left = term_scale(first->symbol, stride_of(analysis, second->symbol));
            Term right = term_scale(second->symbol, stride_of(analysis, first->symbol));
            propose_entry_bounds(analysis, loop, term_subtract(left, right));
            propose_entry_bounds(analysis, loop, term_add(left, right));
        }
    }
}

/* The power of two modulo which a sum is unaffected by its variables' wrapping; 0 if they do not wrap. */
static Wide wrap_modulus(const Analysis *analysis, Term sum) {
    Wide modulus = 0;
    for (int i = 0; i < sum_count(sum); i++) {
        Type type = analysis_variable(analysis, sum_part(sum, i)->variable)->type;
        Wide factor = wide_abs(sum_coefficient(sum, i));
        bool wraps = !analysis_variable(analysis, sum_part(sum, i)->variable)->no_overflow || type.bits < 32;
        modulus = wide_gcd(modulus, wraps ? wide_power_of_two(type.bits) * (factor & -factor) : 0);
    }
    return wide_min(modulus, wide_power_of_two(64));
}

static void propose_conserved(Analysis *analysis, int loop, Term sum) {
    Wide modulus = wrap_modulus(analysis, sum);
    TermList starts = entry_values(analysis, loop, sum);
    EACH(start, starts) {
        lemma_propose(analysis, loop, term_eq(sum, *start));
        if (modulus != 0)
            lemma_propose(analysis, loop, term_eq(term_mod(term_subtract(sum, *start), modulus), term_constant(0)));
    }
}

void learn_conserved_sums(Analysis *analysis, int loop) {
    const LoopFacts *facts = &analysis->loops[loop];
    int columns = facts->changing.count;
    uint64_t *steps = NEW(uint64_t, STEP_SAMPLES * columns);
    for (int cell = 0; cell < STEP_SAMPLES * columns; cell++)
        steps[cell] = facts->changing.at[cell % columns].step_samples[cell / columns];
    Relations relations = columns >= 2 ? field_relations(steps, STEP_SAMPLES, columns) : (Relations){0};
    EACH(relation, relations) {
        Term sum = term_constant(0);
        bool is_readable = true;
        for (int i = 0; i < columns; i++) {
            Term symbol = facts->changing.at[i].symbol;
            sum = term_combine(sum, (*relation)[i], symbol);
            is_readable &= (*relation)[i] == 0 || (wide_abs((*relation)[i]) <= MAX_CONSERVED_FACTOR &&
                                                   vocabulary_is_numeric(analysis, symbol));
        }
        if (is_readable && sum_count(sum) <= analysis->budget.effort->conserved_parts)
            propose_conserved(analysis, loop, sum);
    }
}

/* A number that divides every step; 0 where the value stays. */
static Wide step_divisor(Term step, int depth) {
    Wide divisor = wide_abs(sum_constant(step));
    for (int i = 0; i < sum_count(step); i++) {
        Term part = sum_part(step, i);
        if (part->kind == TERM_ITE && depth > 0) {
            Term rest = term_combine(step, -sum_coefficient(step, i), part);
            return wide_gcd(step_divisor(term_combine(rest, sum_coefficient(step, i), part->parts[1]), depth - 1),
                            step_divisor(term_combine(rest, sum_coefficient(step, i), part->parts[2]), depth - 1));
        }
        divisor = wide_gcd(divisor, sum_coefficient(step, i));
    }
    return divisor;
}

void learn_congruences(Analysis *analysis, int loop) {
    EACH(changing, analysis->loops[loop].changing) {
        if (!changing->is_counter || !vocabulary_is_numeric(analysis, changing->symbol) ||
            term_size(changing->next) > 200)
            continue;
        Wide divisor = step_divisor(term_subtract(term_without_wraps(changing->next), changing->symbol), 5);
        if (divisor < 2)
            continue;
        TermList starts = entry_values(analysis, loop, changing->symbol);
        Term distance = term_subtract(changing->symbol, starts.at[starts.count - 1]);
        lemma_propose(analysis, loop, term_eq(term_mod(distance, divisor), term_constant(0)));
    }
}
