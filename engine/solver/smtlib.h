/* Terms as SMT-LIB text. */
#ifndef HOLDFAST_ENGINE_SOLVER_SMTLIB_H
#define HOLDFAST_ENGINE_SOLVER_SMTLIB_H

#include "engine/solver/solver.h"

typedef struct {
    TermList leaves; /* declared, in order */
    bool is_nonlinear, has_arrays;
} Declared;

/* Declares and defines everything inside the roots. Afterwards, smtlib_name writes any of those terms. */
Declared smtlib_define(FILE *out, TermList roots, bool products_are_unknowns);
/* Only numbers the terms inside the roots, and returns them, parts first. */
TermList smtlib_number_terms(TermList roots);
/* A sum, a product, a division, a choice or a condition, in terms of its parts' names. */
void smtlib_expression(FILE *out, Term x);
void smtlib_name(FILE *out, Term x);
void smtlib_number(FILE *out, Wide value);

/* Reads the values in a reply to get-value. False unless there are exactly `count`. */
bool smtlib_read_values(const char *reply, int count, Wide *values);

#endif
