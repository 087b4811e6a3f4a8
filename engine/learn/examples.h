/* States at a loop's head, as rows of numbers. Those from runs of the IR are the positive examples. */
#ifndef HOLDFAST_ENGINE_LEARN_EXAMPLES_H
#define HOLDFAST_ENGINE_LEARN_EXAMPLES_H

#include "engine/learn/learn.h"

/* A row keeps only the first elements of an array: WINDOW of them, or a square of side SQUARE. */
enum { WINDOW = 16, SQUARE = 6, ELEMENTS_KEPT = SQUARE * SQUARE };

typedef struct {
    Wide *values;       /* by column */
    int64_t *elements;  /* by array, then index; NULL when not kept */
    const Scale *scale; /* of the smaller instance that it comes from, or NULL */
} Row;

typedef LIST(Row) RowList;

typedef struct Examples {
    TermList columns, arrays; /* ROLE_VARIABLE and ROLE_ENTRY symbols */
    TermList active;          /* the columns that learners try in all combinations */
    RowList rows;
    struct Examples *scaled; /* the same from smaller instances, if the program has long loops; or NULL */
} Examples;

/* Gives every loop that has an iteration its examples. */
void examples_collect(Analysis *analysis);
/* Adds those from smaller instances. */
void examples_collect_scaled(Analysis *analysis, Scale scale);
/* sizes.c: the constants that make loops long. */
Scale scale_of_loops(const Analysis *analysis);

/* A row has only an array's first elements, so it shows most when the array is short. */
static inline const Examples *examples_of_arrays(const LoopFacts *facts) {
    return facts->examples->scaled ? facts->examples->scaled : facts->examples;
}

/* False when the row does not say. `bound` has the values of the ROLE_BOUND symbols, and may be NULL. */
bool examples_evaluate(const Examples *examples, Row row, Term x, const int *bound, Wide *value);
/* True unless a row shows a formula without quantifiers to be false. */
bool examples_allow(const Examples *examples, Term formula);
/* The same for a formula about elements, which may have quantifiers. */
bool examples_allow_for_all(const Examples *examples, Term formula);
/* Whether the rows have a value for every symbol in it. */
bool examples_cover(const Examples *examples, Term x);
/* Proposes a formula that the examples allow. */
void propose_if_allowed(Analysis *analysis, int loop, Term formula);

/* The row for a state of the function's graph, in a model. False when a number is too large. */
bool examples_row_of_model(const Analysis *analysis, int loop, State state, const Model *model, Row *row);

/* polynomials.c: the linear equalities that hold on some rows, as numbers that are zero. */
TermList examples_linear_relations(const Examples *examples, RowList rows);
/* The polynomial ones among the active columns. `linear` is a column that may stand in no product, or NULL. */
TermList examples_polynomial_relations(const Examples *examples, Term linear, int degree);

#endif
