/* Gives the words of a tally their meaning: which variable or sum each is, and whether it can be believed. */
#include "engine/observe/evidence.h"

/* A probe computes a sum in one word, which is right while its variables are this small. */
enum { SAFE_BITS = 56 };

/* An unsigned word with its top bit set reads as negative, and so does the length of a null array. */
static IntervalList classes_of_variable(const Tally *tally, int place, Term symbol) {
    IntervalList seen = tally_classes(tally, place);
    IntervalList classes = {0};
    EACH(interval, seen) {
        if (interval->high >= symbol->low)
            PUSH(classes, *interval);
    }
    if (symbol->high > INT64_MAX && seen.count > classes.count)
        PUSH(classes, ((Interval){(Wide)INT64_MAX + 1, symbol->high}));
    return classes;
}

static bool may_have_wrapped(const Evidence *evidence, Term sum) {
    for (int i = 0; i < sum_count(sum); i++) {
        IntervalList classes = evidence->classes[term_list_find(evidence->watch->values, sum_part(sum, i))];
        if (classes.count == 0 ||
            wide_max(-classes.at[0].low, classes.at[classes.count - 1].high) > wide_power_of_two(SAFE_BITS))
            return true;
    }
    return false;
}

static void add_row(Evidence *evidence, const uint64_t *words) {
    Examples *examples = &evidence->examples;
    Row row = {.values = NEW(Wide, examples->columns.count)};
    for (int c = 0; c < examples->columns.count; c++) {
        Term column = examples->columns.at[c];
        uint64_t word = words[term_list_find(evidence->watch->values, column)];
        row.values[c] = column->high > INT64_MAX && column->low == 0 ? (Wide)word : (Wide)(int64_t)word;
        if (row.values[c] < column->low && column->kind == TERM_SYMBOL)
            return;
    }
    PUSH(examples->rows, row);
}

Evidence evidence_of(const Watch *watch, const Tally *tally) {
    Evidence evidence = {watch, tally->visits, .classes = NEW(IntervalList, watch->values.count)};
    for (int i = 0; i < watch->values.count; i++) {
        Term value = watch->values.at[i];
        if (value->kind == TERM_SYMBOL)
            evidence.classes[i] = classes_of_variable(tally, i, value);
        else if (!may_have_wrapped(&evidence, value))
            evidence.classes[i] = tally_classes(tally, i);
        if (!is_pointer_symbol(watch->subject, value))
            PUSH(evidence.examples.columns, value);
        if (value->kind == TERM_SYMBOL && !is_pointer_symbol(watch->subject, value))
            PUSH(evidence.examples.active, value);
    }
    for (int place = 0; place < TRACE_ROWS; place++) {
        if (tally_row(tally, place))
            add_row(&evidence, tally_row(tally, place));
    }
    return evidence;
}

int evidence_variety(const Evidence *evidence, Term x) {
    int column = term_list_find(evidence->examples.columns, x);
    RowList rows = evidence->examples.rows;
    int variety = 0;
    for (int r = 0; column != NONE && r < rows.count; r++) {
        int first = 0;
        while (rows.at[first].values[column] != rows.at[r].values[column])
            first++;
        variety += first == r;
    }
    return variety;
}

/* Whether the literal is false wherever its sum lies in the interval. */
static bool fails_throughout(Term literal, Interval sum) {
    bool is_negated = literal->kind == TERM_NOT;
    if (term_atom(literal)->kind == TERM_LE)
        return is_negated ? sum.high <= 0 : sum.low > 0;
    return is_negated ? sum.low == 0 && sum.high == 0 : sum.low > 0 || sum.high < 0;
}

static bool classes_refute(const Evidence *evidence, Term literal) {
    const Watch *watch = evidence->watch;
    for (int i = 0; term_is_comparison(term_atom(literal)) && i < watch->values.count; i++) {
        int sign;
        Wide offset;
        if (!sum_is_like(term_atom(literal)->parts[0], watch->values.at[i], &sign, &offset) ||
            (is_pointer_symbol(watch->subject, watch->values.at[i]) && offset != 0))
            continue;
        EACH(seen, evidence->classes[i]) {
            Interval sum = sign > 0 ? (Interval){offset + seen->low, offset + seen->high}
                                    : (Interval){offset - seen->high, offset - seen->low};
            if (fails_throughout(literal, sum))
                return true;
        }
    }
    return false;
}

bool evidence_refutes(const Evidence *evidence, Term formula) {
    TermList conjuncts = term_members(TERM_AND, formula);
    EACH(conjunct, conjuncts) {
        if (classes_refute(evidence, *conjunct) || !examples_allow(&evidence->examples, *conjunct))
            return true;
    }
    return false;
}
