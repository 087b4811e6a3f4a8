/* Sums of up to three variables whose remainder, by a divisor that the program uses, is the same in every example. */
#include "engine/learn/examples.h"

enum { MAX_VARIABLES = 6, LEAST_ROWS = 20, MAX_PROPOSED = 6 };

static WideList divisors_of(const Function *function) {
    WideList divisors = {0};
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            const Operand *divisor = statement->op == OP_REM ? &statement->operands.at[1] : NULL;
            bool is_new = divisor && divisor->variable == OPERAND_CONSTANT && divisor->constant > 1;
            EACH(known, divisors)
                is_new = is_new && *known != divisor->constant;
            if (is_new)
                PUSH(divisors, divisor->constant);
        }
    }
    return divisors;
}

/* The sums with one more term than those from `first` on. */
static void extend(TermList *sums, int first, TermList variables) {
    for (int end = sums->count; first < end; first++) {
        for (int v = 0; v < variables.count && v < MAX_VARIABLES; v++) {
            for (int sign = -1; sign <= 1 && sum_coefficient_of(sums->at[first], variables.at[v]) == 0; sign += 2)
                term_list_add_once(sums, term_combine(sums->at[first], sign, variables.at[v]));
        }
    }
}

void learn_residues(Analysis *analysis, int loop) {
    const Examples *examples = analysis->loops[loop].examples;
    WideList divisors = divisors_of(analysis->function);
    if (divisors.count == 0 || examples->rows.count < LEAST_ROWS)
        return;
    TermList sums = {0};
    EACH(changing, analysis->loops[loop].changing) {
        if (sums.count < MAX_VARIABLES && vocabulary_is_numeric(analysis, changing->symbol))
            PUSH(sums, changing->symbol);
    }
    int singles = sums.count;
    extend(&sums, 0, examples->active);
    extend(&sums, singles, examples->active);
    EACH(divisor, divisors) {
        int proposed = 0;
        for (int i = 0; i < sums.count && proposed < MAX_PROPOSED; i++) {
            Wide first;
            if (!examples_evaluate(examples, examples->rows.at[0], sums.at[i], NULL, &first))
                continue;
            Term congruence = term_eq(term_mod(term_offset(sums.at[i], -first), *divisor), term_constant(0));
            if (examples_allow(examples, congruence) &&
                !examples_allow(examples, term_eq(sums.at[i], term_constant(first))))
                proposed += lemma_propose(analysis, loop, congruence);
        }
    }
}
