/* Solves recurrences by fitting polynomials to small runs. After `a[i] = a[i - 1] + 2 * i - 1`, the elements behind the
 * loop are `a[p] == p * p`. Where the runs are of smaller instances, the size is one more variable, and a total such as
 * `sum == size * i` is then claimed for the real size. */
#include "engine/learn/traversals.h"

#include <string.h>

enum { MOST_POINTS = 240, HIGHEST_DEGREE = 4, MOST_PARAMETERS = 3 };

/* A table for the fit. Each column is a symbol that stands for a term over the loop's variables. */
typedef struct {
    const Examples *source;
    Examples table;
    TermList meanings;
} Fit;

static Term add_column(Fit *fit, Term meaning) {
    Term column = term_fresh_number(-WIDE_INFINITY, WIDE_INFINITY);
    PUSH(fit->table.columns, column);
    PUSH(fit->table.active, column);
    PUSH(fit->meanings, meaning);
    return column;
}

static void add_size(Fit *fit) {
    const Scale *scale = fit->source->rows.at[0].scale;
    if (scale)
        add_column(fit, term_constant(scale->sizes.at[0]));
}

static void add_point(Fit *fit, Row row, int index) {
    Row point = {.values = NEW(Wide, fit->meanings.count)};
    for (int c = 0; c < fit->meanings.count; c++) {
        if (!examples_evaluate(fit->source, row, fit->meanings.at[c], (int[]){index, 0}, &point.values[c]))
            return;
    }
    EACH(known, fit->table.rows) {
        if (memcmp(known->values, point.values, sizeof(Wide) * (size_t)fit->meanings.count) == 0)
            return;
    }
    PUSH(fit->table.rows, point);
}

static Term meaning_of(Term x, void *context) {
    const Fit *fit = context;
    int column = term_list_find(fit->table.columns, x);
    return column == NONE ? NULL : fit->meanings.at[column];
}

static Term equality_of(Fit *fit, Term zero) {
    return term_eq(term_rewrite(zero, meaning_of, fit), term_constant(0));
}

bool propose_closed_form(const Traversal *store) {
    Analysis *analysis = store->analysis;
    const Examples *examples = examples_of_arrays(&analysis->loops[store->loop]);
    if (examples->rows.count == 0 || !analysis_uses(analysis, "polynomials"))
        return false;
    Term p = term_bound(0);
    Fit fit = {.source = examples};
    Term element = add_column(&fit, term_select(store->array, 1, &p));
    add_column(&fit, p);
    EACH(symbol, examples->active) {
        if (!is_changed_by_loop(analysis, store->loop, *symbol) && vocabulary_is_numeric(analysis, *symbol) &&
            fit.meanings.count < 2 + MOST_PARAMETERS)
            add_column(&fit, *symbol);
    }
    add_size(&fit);
    Term is_behind = traversal_behind(store, p);
    EACH(row, examples->rows) {
        for (int index = 0; index < WINDOW && fit.table.rows.count < MOST_POINTS; index++) {
            Wide holds;
            if (examples_evaluate(examples, *row, is_behind, (int[]){index, 0}, &holds) && holds)
                add_point(&fit, *row, index);
        }
    }
    TermList zeros = examples_polynomial_relations(&fit.table, element, HIGHEST_DEGREE);
    EACH(zero, zeros) {
        if (sum_coefficient_of(*zero, element) == 0)
            continue;
        lemma_propose(analysis, store->loop, term_implies(is_behind, equality_of(&fit, *zero)));
        return true;
    }
    return false;
}

/* In `for (j = 0; j < n; j++) row[i] += a[j]`, one element serves as a scalar. */
static void add_fixed_elements(Analysis *analysis, int loop, Fit *fit) {
    const Graph *iteration = analysis->loops[loop].iteration;
    EACH(array, fit->source->arrays) {
        Term next = (*array)->role == ROLE_VARIABLE
                        ? state_peek(iteration, iteration->loops[loop].back, (*array)->variable)
                        : NULL;
        TermList stores = next ? term_collect(with_plain_indexes(next), TERM_STORE) : (TermList){0};
        EACH(store, stores) {
            Term element = term_select(*array, (*store)->count - 2, (*store)->parts + 2);
            if (term_is_over_variables(element) && term_list_find(fit->meanings, element) == NONE &&
                !is_changed_by_loop(analysis, loop, term_add(element->parts[1], element->parts[element->count - 1])))
                add_column(fit, element);
        }
    }
}

void learn_totals(Analysis *analysis, int loop) {
    const Examples *examples = examples_of_arrays(&analysis->loops[loop]);
    if (examples->rows.count == 0)
        return;
    Fit fit = {.source = examples};
    add_fixed_elements(analysis, loop, &fit);
    EACH(symbol, examples->active) {
        if (vocabulary_is_numeric(analysis, *symbol) && is_address_free(analysis, *symbol))
            add_column(&fit, *symbol);
    }
    add_size(&fit);
    for (int r = 0; r < examples->rows.count && fit.table.rows.count < MOST_POINTS; r++)
        add_point(&fit, examples->rows.at[r], 0);
    /* A total is given by the counters and the sizes, so it stands in no product. */
    Term total = NULL;
    for (int c = fit.meanings.count - 1; c >= 0; c--) {
        const Changing *changing = vocabulary_find(&analysis->loops[loop], fit.meanings.at[c]);
        if (fit.meanings.at[c]->kind == TERM_SELECT || (changing && !changing->has_constant_step))
            total = fit.table.columns.at[c];
    }
    TermList zeros = examples_polynomial_relations(&fit.table, total, total ? HIGHEST_DEGREE : 1);
    EACH(zero, zeros) {
        Term lemma = equality_of(&fit, *zero);
        if (is_changed_by_loop(analysis, loop, lemma) &&
            (term_collect(*zero, TERM_PRODUCT).count == 0 || (total && term_contains(*zero, total))))
            lemma_propose(analysis, loop, lemma);
    }
}
