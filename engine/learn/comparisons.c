/* Learns from the program's own comparisons: a loop that runs while `i < n` keeps `i <= n`, unless it starts beyond.
 * That exception is the guarded form `i <= n || i == 0`. */
#include "engine/learn/learn.h"

enum { MAX_COMPARISON_SIZE = 14 };

Term still_at_start(Analysis *analysis, int loop, Term sum) {
    EACH(changing, analysis->loops[loop].changing) {
        if (changing->is_counter && term_contains(sum, changing->symbol))
            return term_eq(changing->symbol, entry_value(analysis, loop, changing->symbol));
    }
    return term_truth(false);
}

/* Upper bounds for a sum that the program compares with zero. */
static void propose_upper_bounds(Analysis *analysis, int loop, Term sum) {
    Wide step;
    bool is_constant = steps_of_sum(&analysis->loops[loop], sum, &step);
    if (is_constant && step <= 0)
        return;
    if (!is_constant)
        step = 1;
    Wide slacks[] = {-step, -1, 0, 1, step - 1, step};
    Term at_start = still_at_start(analysis, loop, sum);
    bool starts_at_constant = term_collect(term_or(at_start, term_le(sum, term_constant(0))), TERM_SYMBOL).count == 1;
    for (size_t i = 0; i < sizeof slacks / sizeof *slacks; i++) {
        Term bound = term_le(sum, term_constant(slacks[i]));
        lemma_propose(analysis, loop, bound);
        if (!starts_at_constant)
            lemma_propose(analysis, loop, term_or(bound, at_start));
    }
}

static bool is_about_numbers(const Analysis *analysis, Term sum) {
    TermList symbols = term_collect(sum, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (!vocabulary_is_numeric(analysis, *symbol))
            return false;
    }
    return is_address_free(analysis, sum) && term_size(sum) <= MAX_COMPARISON_SIZE &&
           term_collect(sum, TERM_ITE).count + term_collect(sum, TERM_OPERATION).count == 0;
}

void learn_comparisons(Analysis *analysis, int loop) {
    TermList comparisons = vocabulary_comparisons(analysis, loop);
    int left = analysis->budget.effort->comparisons;
    EACH(comparison, comparisons) {
        Term written = (*comparison)->parts[0];
        Term sum = term_without_wraps(written);
        if (!is_about_numbers(analysis, sum) || left-- <= 0)
            continue;
        /* The loop may run while the test holds or while it fails, so both directions are tried. The negation of
         * `sum <= 0` is `1 - sum <= 0`. */
        Wide turned = (*comparison)->kind == TERM_LE;
        propose_upper_bounds(analysis, loop, sum);
        propose_upper_bounds(analysis, loop, term_subtract(term_constant(turned), sum));
        Wide step;
        if (written != sum && steps_of_sum(&analysis->loops[loop], written, &step))
            propose_upper_bounds(analysis, loop, step > 0 ? written : term_subtract(term_constant(turned), written));
        if ((*comparison)->kind == TERM_EQ)
            lemma_propose(analysis, loop, term_not(*comparison));
    }
}
