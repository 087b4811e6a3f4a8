/* Polynomial equalities that all examples satisfy: the null space of the matrix of monomials, degree by degree. A
 * monomial that an earlier equality expresses is left out, with its multiples, so no equality follows from another. */
#include "engine/learn/examples.h"
#include "engine/learn/field.h"

enum {
    FEW_VALUES = 3,
    SEVERAL_EQUALITIES = 2,
    MAX_DEGREE = 6,
    MAX_MONOMIALS = 260,
    SPARE_ROWS = 3,
    MAX_PARTS = 16,
    MAX_FACTOR = 100000,
    MAX_EQUALITIES = 12
};

typedef struct {
    Term term;
    uint64_t *values; /* on each row */
    int last_factor;
} Monomial;

typedef struct {
    LIST(Monomial) basis; /* independent on the rows */
    LIST(Monomial) factors;
    TermList expressed, zeros;
    int row_count;
    Term linear; /* a factor that stands in no product, or NULL */
} Space;

static void add_next_degree(Space *space, int first) {
    for (int m = first, end = space->basis.count; m < end; m++) {
        for (int f = space->basis.at[m].last_factor; f < space->factors.count && space->basis.count <= MAX_MONOMIALS;
             f++) {
            Monomial product = {term_multiply(space->basis.at[m].term, space->factors.at[f].term), NULL, f};
            bool is_expressed =
                product.term->kind == TERM_PRODUCT && space->linear && product_divides(space->linear, product.term);
            EACH(leading, space->expressed)
                is_expressed |= product_divides(*leading, product.term);
            if (is_expressed)
                continue;
            product.values = NEW(uint64_t, space->row_count);
            for (int r = 0; r < space->row_count; r++)
                product.values[r] = field_multiply(space->basis.at[m].values[r], space->factors.at[f].values[r]);
            PUSH(space->basis, product);
        }
    }
}

static void find_relations(Space *space) {
    int columns = space->basis.count;
    Arena *scratch = arena_new();
    uint64_t *matrix = NEW_IN(scratch, uint64_t, space->row_count * columns);
    for (int cell = 0; cell < space->row_count * columns; cell++)
        matrix[cell] = space->basis.at[cell % columns].values[cell / columns];
    Relations relations = field_relations(matrix, space->row_count, columns);
    arena_free(scratch);
    EACH(relation, relations) {
        Term zero = term_constant(0);
        Term leading = zero;
        bool is_small = true;
        for (int c = 0; c < columns; c++) {
            zero = term_combine(zero, (*relation)[c], space->basis.at[c].term);
            leading = (*relation)[c] != 0 ? space->basis.at[c].term : leading;
            is_small &= c == 0 || wide_abs((*relation)[c]) <= MAX_FACTOR;
        }
        /* With hardly more rows than terms, some relation holds by chance. */
        if (!is_small || sum_count(zero) > MAX_PARTS ||
            (leading->kind == TERM_PRODUCT && 2 * sum_count(zero) > space->row_count))
            continue;
        PUSH(space->expressed, leading);
        PUSH(space->zeros, zero);
    }
    int kept = 0;
    EACH(monomial, space->basis) {
        if (term_list_find(space->expressed, monomial->term) == NONE)
            space->basis.at[kept++] = *monomial;
    }
    space->basis.count = kept;
}

/* Rows that agree on these variables are one piece of evidence. */
static RowList distinct_rows(const Examples *examples, TermList variables, RowList rows) {
    IntList columns = {0};
    EACH(variable, variables)
        PUSH(columns, term_list_find(examples->columns, *variable));
    RowList distinct = {0};
    EACH(row, rows) {
        bool is_new = true;
        for (int r = 0; is_new && r < distinct.count; r++) {
            is_new = false;
            EACH(column, columns)
                is_new |= distinct.at[r].values[*column] != row->values[*column];
        }
        if (is_new)
            PUSH(distinct, *row);
    }
    return distinct;
}

static TermList find_zeros(const Examples *examples, TermList variables, RowList rows, int max_degree, Term linear) {
    if (max_degree > 1)
        rows = distinct_rows(examples, variables, rows);
    Space space = {.row_count = rows.count, .linear = linear};
    Monomial one = {term_constant(1), NEW(uint64_t, rows.count), 0};
    for (int r = 0; r < rows.count; r++)
        one.values[r] = 1;
    PUSH(space.basis, one);
    /* A relation gives its last column in terms of earlier ones. Steady variables and entry values go first, so that
     * changing variables are given in terms of them. */
    for (int i = variables.count - 1; i >= 0; i--) {
        Monomial factor = {variables.at[i], NEW(uint64_t, rows.count), 0};
        int column = term_list_find(examples->columns, factor.term);
        for (int r = 0; r < rows.count; r++)
            factor.values[r] = field_of(rows.at[r].values[column]);
        PUSH(space.factors, factor);
    }
    for (int degree = 1, first = 0; degree <= max_degree && rows.count > 1 && space.zeros.count < MAX_EQUALITIES;
         degree++) {
        int lower = space.basis.count;
        add_next_degree(&space, first);
        first = lower;
        if (degree > 1 && (space.basis.count > MAX_MONOMIALS || space.basis.count + SPARE_ROWS > rows.count))
            break;
        int before = space.zeros.count;
        find_relations(&space);
        /* What comes after several equalities of one degree mostly follows from them. */
        if (degree > 1 && space.zeros.count - before >= SEVERAL_EQUALITIES)
            break;
    }
    return space.zeros;
}

TermList examples_linear_relations(const Examples *examples, RowList rows) {
    return find_zeros(examples, examples->active, rows, 1, NULL);
}

TermList examples_polynomial_relations(const Examples *examples, Term linear, int degree) {
    return find_zeros(examples, examples->active, examples->rows, degree, linear);
}

static bool has_wrapped(const Examples *examples, Row row) {
    EACH(symbol, examples->active) {
        Wide value = row.values[term_list_find(examples->columns, *symbol)];
        if ((*symbol)->low == 0 && (*symbol)->high >= UINT32_MAX && value > (*symbol)->high / 64)
            return true;
    }
    return false;
}

/* `x * p == 0` only says that `x == 0 || p == 0`, so an equality whose parts all share a factor is not proposed. */
static bool has_common_factor(Term zero) {
    Term first = sum_part(zero, 0);
    for (int f = 0; sum_constant(zero) == 0 && f < product_count(first); f++) {
        Term factor = product_factor(first, f);
        bool is_common = zero != factor;
        for (int i = 0; i < sum_count(zero); i++)
            is_common &= term_contains(sum_part(zero, i), factor);
        if (is_common)
            return true;
    }
    return false;
}

static void propose_zeros(Analysis *analysis, int loop, TermList zeros) {
    EACH(zero, zeros) {
        Wide modulus = 0;
        TermList symbols = term_collect(*zero, TERM_SYMBOL);
        EACH(symbol, symbols) {
            const Variable *variable = analysis_variable(analysis, (*symbol)->variable);
            if (!variable->no_overflow && vocabulary_find(&analysis->loops[loop], *symbol))
                modulus = wide_gcd(modulus, wide_power_of_two(variable->type.bits));
        }
        if (!is_address_free(analysis, *zero) || has_common_factor(*zero))
            continue;
        lemma_propose(analysis, loop, term_eq(*zero, term_constant(0)));
        if (modulus != 0)
            lemma_propose(analysis, loop, term_eq(term_mod(*zero, modulus), term_constant(0)));
    }
}

/* A variable with few values satisfies a useless polynomial: a flag has `f * f == f`. Such variables are left out. */
static bool has_many_values(const Examples *examples, RowList rows, Term symbol) {
    int column = term_list_find(examples->columns, symbol);
    WideList seen = {0};
    EACH(row, rows) {
        bool is_new = true;
        EACH(value, seen)
            is_new &= *value != row->values[column];
        if (is_new)
            PUSH(seen, row->values[column]);
        if (seen.count > FEW_VALUES)
            return true;
    }
    return false;
}

static RowList unwrapped_rows(const Examples *examples) {
    RowList rows = {0};
    EACH(row, examples->rows) {
        if (!has_wrapped(examples, *row))
            PUSH(rows, *row);
    }
    return rows;
}

void learn_polynomials(Analysis *analysis, int loop) {
    const Examples *examples = analysis->loops[loop].examples;
    RowList rows = unwrapped_rows(examples);
    TermList numbers = {0};
    TermList counters = {0};
    EACH(symbol, examples->active) {
        const Changing *changing = vocabulary_find(&analysis->loops[loop], *symbol);
        if (!vocabulary_is_numeric(analysis, *symbol) || !has_many_values(examples, rows, *symbol))
            continue;
        PUSH(numbers, *symbol);
        if ((changing && changing->is_counter) || (*symbol)->role == ROLE_ENTRY)
            PUSH(counters, *symbol);
    }
    TermList wanted = {0};
    EACH(symbol, numbers) {
        if (term_contains(term_junction(TERM_AND, analysis->loops[loop].wanted), *symbol))
            PUSH(wanted, *symbol);
    }
    propose_zeros(analysis, loop, find_zeros(examples, numbers, rows, MAX_DEGREE, NULL));
    /* Fewer variables leave room for a higher degree, and less for chance. */
    if (counters.count > 1 && counters.count < numbers.count)
        propose_zeros(analysis, loop, find_zeros(examples, counters, rows, MAX_DEGREE, NULL));
    if (wanted.count > 1 && wanted.count < numbers.count)
        propose_zeros(analysis, loop, find_zeros(examples, wanted, rows, MAX_DEGREE, NULL));
}
