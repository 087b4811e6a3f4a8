/* Null spaces, by FLINT. Loading it takes longer than a whole warm run of the engine, so it is opened on first use. */
#include "engine/learn/field.h"

#include <dlfcn.h>
#include <flint/fmpq.h>
#include <flint/nmod_mat.h>
#include <stdlib.h>

#define MAX_COEFFICIENT ((Wide)1 << 40)

static void *flint_function(const char *name) {
    static void *library;
    if (!library)
        library = dlopen(HOLDFAST_FLINT_LIBRARY, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        fprintf(stderr, "holdfast: cannot load FLINT: %s\n", dlerror());
        exit(2);
    }
    return function;
}

#define FLINT(name) ((__typeof__(name) *)flint_function(#name))

/* The numbers involved are below 2^62, which FLINT stores in place, so there is nothing to free. */
static bool as_fraction(uint64_t x, Wide *numerator, Wide *denominator) {
    *numerator = field_centred(x);
    *denominator = 1;
    if (wide_abs(*numerator) < MAX_COEFFICIENT)
        return true;
    fmpz top = 0;
    fmpz bottom = 0;
    fmpz residue = (fmpz)x;
    fmpz prime = (fmpz)FIELD_PRIME;
    bool found = FLINT(_fmpq_reconstruct_fmpz)(&top, &bottom, &residue, &prime);
    *numerator = top;
    *denominator = bottom;
    /* Most residues equal some fraction modulo the prime, by chance. Only a small one is taken to be the true value. */
    return found && wide_abs(*numerator) * *denominator < MAX_COEFFICIENT;
}

static Wide *as_integers(const uint64_t *vector, int size) {
    Wide *numerators = NEW(Wide, size);
    Wide *denominators = NEW(Wide, size);
    Wide multiple = 1;
    for (int i = 0; i < size; i++) {
        if (!as_fraction(vector[i], &numerators[i], &denominators[i]) || multiple > MAX_COEFFICIENT)
            return NULL;
        multiple *= denominators[i] / wide_gcd(multiple, denominators[i]);
    }
    for (int i = 0; i < size; i++)
        numerators[i] *= multiple / denominators[i];
    return numerators;
}

Relations field_relations(const uint64_t *matrix, int rows, int columns) {
    nmod_mat_t reduced;
    FLINT(nmod_mat_init)(reduced, rows, columns, FIELD_PRIME);
    for (int cell = 0; cell < rows * columns; cell++)
        nmod_mat_entry(reduced, cell / columns, cell % columns) = matrix[cell];
    slong rank = FLINT(nmod_mat_rref)(reduced);
    Relations relations = {0};
    IntList pivots = {0};
    for (int column = 0; column < columns; column++) {
        if (pivots.count < rank && nmod_mat_entry(reduced, pivots.count, column) != 0) {
            PUSH(pivots, column);
            continue;
        }
        uint64_t *vector = NEW(uint64_t, columns);
        vector[column] = 1;
        for (int row = 0; row < pivots.count; row++)
            vector[pivots.at[row]] = (FIELD_PRIME - nmod_mat_entry(reduced, row, column)) % FIELD_PRIME;
        Wide *relation = as_integers(vector, columns);
        if (relation)
            PUSH(relations, relation);
    }
    FLINT(nmod_mat_clear)(reduced);
    return relations;
}
