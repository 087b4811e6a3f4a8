/* Formulas over mathematical integers. Terms are simplified as they are built and stored once, so equal terms are the
 * same pointer. Wrap-around is written with `mod`, and every number carries bounds that remove the needless ones.
 * There is one store at a time, in the arena of the function under analysis. */
#ifndef HOLDFAST_ENGINE_TERM_TERM_H
#define HOLDFAST_ENGINE_TERM_TERM_H

#include "common/ir.h"

#include <stdint.h>

typedef enum {
    TERM_SYMBOL,
    TERM_SUM,     /* constant + coefficients * parts; a constant has no parts */
    TERM_PRODUCT, /* of two or more parts, none a sum */
    TERM_DIV,     /* rounds down, by the positive constant */
    TERM_MOD,
    TERM_OPERATION, /* an IR operation that arithmetic does not capture, such as xor or division by a variable */
    TERM_ITE,       /* of numbers or of arrays */
    TERM_SELECT,    /* an array symbol, then indexes */
    TERM_STORE,     /* an array, a value, then indexes */
    TERM_TRUE,
    TERM_FALSE,
    TERM_FLAG, /* a Boolean symbol */
    TERM_LE,   /* part <= 0; the first coefficient is positive */
    TERM_EQ,   /* part == 0 */
    TERM_NOT,
    TERM_AND,
    TERM_OR,
} TermKind;

typedef enum {
    ROLE_NONE,
    ROLE_VARIABLE, /* in a lemma: a variable's value at the loop's head */
    ROLE_ENTRY,    /* in a lemma: its value when the loop was entered */
    ROLE_BOUND,    /* in a lemma: stands for every integer */
    ROLE_RESULT,   /* in a fact about a function: what it returns */
    ROLE_INITIAL,  /* a variable's value when the function starts */
    ROLE_HEAD,     /* a variable's value in some iteration */
    ROLE_FRESH,    /* any other arbitrary value */
    ROLE_NEXT,     /* in a baseline: a variable's value at the point that a fact is about */
    ROLE_STAND_IN, /* replaces a term that a query leaves out */
} Role;

typedef const struct TermNode *Term;
typedef LIST(Term) TermList;

struct TermNode {
    TermKind kind;
    int id, count;
    Term *parts;
    Wide *coefficients;
    Wide constant;  /* also a divisor, an operation's Op, or what tells symbols apart */
    Wide low, high; /* of a number, or of an array's elements */
    Role role;
    int variable;
    bool is_array;
    unsigned roles; /* a bit for each role of a symbol inside */
    uint64_t hash;
};

/* store.c */
void terms_begin(void);
int terms_count(void);
Term term_intern(struct TermNode shape);
Term term_symbol(Role role, int number, const Variable *variable);
Term term_fresh(Role role, int number, const Variable *variable);
Term term_fresh_number(Wide low, Wide high);
Term term_fresh_flag(void);
Term term_bound(int number);
Term term_stand_in(Term term);

/* arithmetic.c */
Term term_constant(Wide value);
Term term_add(Term x, Term y);
Term term_subtract(Term x, Term y);
Term term_offset(Term x, Wide offset);
Term term_scale(Term x, Wide factor);
Term term_combine(Term x, Wide factor, Term y); /* x + factor * y */
Term term_multiply(Term x, Term y);
Term term_div(Term x, Wide divisor);
Term term_mod(Term x, Wide modulus);
Term term_wrap(Term x, Type type);
Term term_ite(Term condition, Term then, Term otherwise);

/* Arithmetic on bounds, which may be infinite. A sum becomes `unbounded` once anything is too large. */
Wide bound_sum(Wide x, Wide y, Wide unbounded);
Wide bound_product(Wide x, Wide y);
Wide bound_quotient(Wide bound, Wide divisor);

/* Any number seen as a sum. */
int sum_count(Term x);
Term sum_part(Term x, int index);
Wide sum_coefficient(Term x, int index);
Wide sum_constant(Term x);
Wide sum_coefficient_of(Term x, Term part);
Wide sum_gcd(Term x);
Term sum_divide_exactly(Term x, Wide divisor); /* the constant rounds down */

/* Any monomial seen as a product. */
int product_count(Term x);
Term product_factor(Term x, int index);
bool product_divides(Term divisor, Term x);

/* operations.c */
Term term_quotient(Term x, Term y);
Term term_remainder(Term x, Term y);
Term term_bitwise(Op op, Term x, Term y);
Term term_shift(Op op, Term x, Term count);
Term term_operation(Op op, Term x, Term y);
Term term_select(Term array, int rank, const Term *indexes);
/* Looks through at most so many stores, and beyond them is arbitrary. */
Term term_select_recent(Term array, int rank, const Term *indexes, int stores);
Term term_store(Term array, Term value, int rank, const Term *indexes);
/* What is known of a TERM_OPERATION besides its bounds; `nonlinear` allows products. */
Term term_operation_facts(Term operation, bool nonlinear);

/* logic.c */
Term term_truth(bool value);
Term term_le(Term x, Term y);
Term term_lt(Term x, Term y);
Term term_eq(Term x, Term y);
Term term_nonzero(Term x);
Term term_indicator(Term condition);
Term term_not(Term x);
Term term_and(Term x, Term y);
Term term_or(Term x, Term y);
Term term_implies(Term x, Term y);
Term term_choose(Term condition, Term then, Term otherwise); /* between two conditions */
Term term_junction(TermKind kind, TermList parts);
Term term_within(Term x, Wide low, Wide high);
/* For an inequality, the number that it says is at most 0; otherwise NULL. */
Term term_inequality_side(Term literal);
TermList term_members(TermKind junction, Term x);
TermList term_conjuncts(TermList conditions);
/* A cheap test that may miss implications. */
bool term_subsumes(Term stronger, Term weaker);

/* rewrite.c */
Term term_rebuild(Term model, const Term *parts);
/* Replaces, top down, every term for which `replace` returns non-NULL. */
Term term_rewrite(Term x, Term (*replace)(Term x, void *context), void *context);
void term_rewrite_all(TermList terms, Term (*replace)(Term x, void *context), void *context); /* in place */
Term term_replace(Term x, Term from, Term to);
/* Pretends that nothing wraps. The result is a guess for a learner, never part of a proof. */
Term term_without_wraps(Term x);
Term term_open_wrap(Term x); /* NULL unless x itself is a wrap */
/* The same for the wraps of indexes. They are of any width, but not narrow: `a[c % 256]` means what it says. */
Term term_without_index_wraps(Term x);
Term term_open_index_wrap(Term x);
/* A signed wrap is a remainder that is shifted by half the period. Whether x is such a remainder. */
bool term_is_signed_wrap(Term x);

/* walk.c. The closure is every distinct term inside the roots, parts first. */
TermList term_closure(TermList roots);
TermList term_collect(Term x, TermKind kind);
int term_size(Term x);
bool term_contains(Term x, Term part);
bool term_flows_from(Term x, Term source); /* as a value, not through a condition or an index */
int term_list_find(TermList list, Term x);
void term_list_add_once(TermList *list, Term x);

/* cases.c: true when simplification, with at most so many splits into cases, shows that a condition cannot hold. */
bool term_is_impossible(Term x, int *splits);
/* A simpler condition that follows from it. */
Term term_propagated(Term x);

/* evaluate.c: false when the value is undefined or too large. Conditions are 0 or 1. */
bool term_apply(Term x, const Wide *parts, Wide *value);

/* A table from terms to numbers that is emptied in constant time. A missing term has the value NONE. */
typedef struct {
    struct TermMapSlot {
        unsigned stamp;
        int value;
    } * slots;
    int capacity;
    unsigned stamp;
} TermMap;

void term_map_clear(TermMap *map);
int term_map_get(const TermMap *map, Term key);
void term_map_set(TermMap *map, Term key, int value);

static inline bool term_is_constant(Term x) {
    return x->kind == TERM_SUM && x->count == 0;
}

static inline bool term_is_condition(Term x) {
    return x->kind >= TERM_TRUE;
}

static inline bool term_is_comparison(Term x) {
    return x->kind == TERM_LE || x->kind == TERM_EQ;
}

/* A literal without its negation. */
static inline Term term_atom(Term literal) {
    return literal->kind == TERM_NOT ? literal->parts[0] : literal;
}

static inline bool term_is_division(Term x) {
    bool by_variable = x->kind == TERM_OPERATION && (x->constant == OP_DIV || x->constant == OP_REM);
    return by_variable || x->kind == TERM_DIV || x->kind == TERM_MOD;
}

/* Whether a solver may choose its value. */
static inline bool term_is_leaf(Term x) {
    return (x->kind == TERM_SYMBOL && !x->is_array) || x->kind == TERM_FLAG || x->kind == TERM_SELECT;
}

static inline bool term_has_role(Term x, Role role) {
    return (x->roles >> role) & 1U;
}

static inline bool term_reads_elements(Term x) {
    return term_collect(x, TERM_SELECT).count > 0;
}

/* Whether it lists all the values that some variables can have. That is too long to show, and slows a solver. */
static inline bool term_is_table(Term x) {
    enum { FEWEST_ROWS = 16 };
    return x->kind == TERM_OR && x->count >= FEWEST_ROWS;
}

/* Whether it speaks only of a loop's variables, so that it may be part of a lemma. */
static inline bool term_is_over_variables(Term x) {
    return (x->roles & ~(1U << ROLE_VARIABLE | 1U << ROLE_ENTRY | 1U << ROLE_BOUND)) == 0;
}

#endif
