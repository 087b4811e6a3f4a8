/* Evaluates lemmas on examples, and makes examples from models. */
#include "engine/learn/examples.h"

enum { MAX_PARTS = 32 };

static bool element_of(const Examples *examples, Row row, Term x, const Wide *indexes, Wide *value) {
    int array = term_list_find(examples->arrays, x->parts[0]);
    int size = x->count == 2 ? WINDOW : SQUARE;
    for (int i = 0; i < 2; i++) {
        if (indexes[i] < 0 || indexes[i] >= size)
            return false;
    }
    if (array == NONE || !row.elements)
        return false;
    *value = row.elements[array * ELEMENTS_KEPT + (int)(x->count == 2 ? indexes[0] : indexes[0] * SQUARE + indexes[1])];
    return true;
}

bool examples_evaluate(const Examples *examples, Row row, Term x, const int *bound, Wide *value) {
    if (x->role == ROLE_BOUND) {
        *value = bound ? bound[(int)x->constant] : 0;
        return bound != NULL;
    }
    if (x->kind == TERM_SYMBOL) {
        int column = term_list_find(examples->columns, x);
        *value = column == NONE ? 0 : row.values[column];
        return column != NONE;
    }
    Wide parts[MAX_PARTS];
    parts[0] = parts[1] = parts[2] = 0;
    for (int i = x->kind == TERM_SELECT; i < x->count; i++) {
        if (i >= MAX_PARTS || !examples_evaluate(examples, row, x->parts[i], bound, &parts[i]))
            return false;
    }
    if (x->kind == TERM_SELECT)
        return element_of(examples, row, x, parts + 1, value);
    if (!term_apply(x, parts, value))
        return false;
    if (x->kind == TERM_SUM && row.scale)
        *value += scale_apply(row.scale, x->constant) - x->constant;
    return true;
}

bool examples_allow_for_all(const Examples *examples, Term formula) {
    enum { ROWS_TRIED = 40, INDEXES_TRIED = 9 };
    int firsts = term_has_role(formula, ROLE_BOUND) ? INDEXES_TRIED : 1;
    int seconds = term_contains(formula, term_bound(1)) ? INDEXES_TRIED : 1;
    for (int r = 0; r < examples->rows.count; r += 1 + examples->rows.count / ROWS_TRIED) {
        for (int pair = 0; pair < firsts * seconds; pair++) {
            int indexes[] = {pair % firsts, pair / firsts};
            Wide holds;
            if (examples_evaluate(examples, examples->rows.at[r], formula, indexes, &holds) && !holds)
                return false;
        }
    }
    return true;
}

bool examples_allow(const Examples *examples, Term formula) {
    EACH(row, examples->rows) {
        Wide value;
        if (examples_evaluate(examples, *row, formula, NULL, &value) && !value)
            return false;
    }
    return true;
}

bool examples_cover(const Examples *examples, Term x) {
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role != ROLE_BOUND &&
            term_list_find((*symbol)->is_array ? examples->arrays : examples->columns, *symbol) == NONE)
            return false;
    }
    return term_is_over_variables(x);
}

bool examples_row_of_model(const Analysis *analysis, int loop, State state, const Model *model, Row *row) {
    const Examples *examples = analysis->loops[loop].examples;
    *row = (Row){.values = NEW(Wide, examples->columns.count)};
    for (int c = 0; c < examples->columns.count; c++) {
        if (!model_evaluate(model, graph_instantiate(analysis->graph, loop, state, examples->columns.at[c]),
                            &row->values[c]))
            return false;
    }
    return true;
}
