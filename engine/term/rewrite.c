/* Substitution in terms, which simplifies again on the way up. */
#include "engine/term/term.h"

#include <stdlib.h>

Term term_rebuild(Term model, const Term *parts) {
    Term result;
    switch (model->kind) {
    case TERM_SUM:
        result = term_constant(model->constant);
        for (int i = 0; i < model->count; i++)
            result = term_combine(result, model->coefficients[i], parts[i]);
        return result;
    case TERM_PRODUCT:
        result = parts[0];
        for (int i = 1; i < model->count; i++)
            result = term_multiply(result, parts[i]);
        return result;
    case TERM_DIV:
        return term_div(parts[0], model->constant);
    case TERM_MOD:
        return term_mod(parts[0], model->constant);
    case TERM_OPERATION:
        return term_operation((Op)model->constant, parts[0], parts[1]);
    case TERM_ITE:
        return term_ite(parts[0], parts[1], parts[2]);
    case TERM_SELECT:
        return term_select(parts[0], model->count - 1, parts + 1);
    case TERM_STORE:
        return term_store(parts[0], parts[1], model->count - 2, parts + 2);
    case TERM_LE:
        return term_le(parts[0], term_constant(0));
    case TERM_EQ:
        return term_eq(parts[0], term_constant(0));
    case TERM_NOT:
        return term_not(parts[0]);
    case TERM_AND:
    case TERM_OR:
        return term_junction(model->kind, (TermList){(Term *)parts, model->count, model->count});
    default:
        return model;
    }
}

/* A `replace` callback may itself call term_rewrite, so each level of nesting has its own memo table. */
enum { MAX_NESTING = 4 };

typedef struct {
    TermMap seen;
    Term *results;
    int count, capacity;
} Memo;

static Memo memos[MAX_NESTING];
static int nesting;

static Term rewrite(Memo *memo, Term x, Term (*replace)(Term, void *), void *context) {
    int known = term_map_get(&memo->seen, x);
    if (known != NONE)
        return memo->results[known];
    Term result = replace(x, context);
    if (!result) {
        Term few[8] = {0};
        Term *parts = x->count <= 8 ? few : NEW(Term, x->count);
        bool changed = false;
        for (int i = 0; i < x->count; i++) {
            parts[i] = rewrite(memo, x->parts[i], replace, context);
            changed |= parts[i] != x->parts[i];
        }
        result = changed ? term_rebuild(x, parts) : x;
    }
    if (memo->count == memo->capacity) {
        memo->capacity = 2 * memo->capacity + 256;
        memo->results = realloc(memo->results, sizeof(Term) * (size_t)memo->capacity);
        if (!memo->results)
            abort();
    }
    memo->results[memo->count] = result;
    term_map_set(&memo->seen, x, memo->count++);
    return result;
}

void term_rewrite_all(TermList terms, Term (*replace)(Term x, void *context), void *context) {
    if (nesting == MAX_NESTING)
        abort();
    Memo *memo = &memos[nesting++];
    term_map_clear(&memo->seen);
    memo->count = 0;
    EACH(term, terms)
        *term = rewrite(memo, *term, replace, context);
    nesting--;
}

Term term_rewrite(Term x, Term (*replace)(Term x, void *context), void *context) {
    term_rewrite_all((TermList){&x, 1, 1}, replace, context);
    return x;
}

static Term replace_one(Term x, void *context) {
    const Term *pair = context;
    return x == pair[0] ? pair[1] : NULL;
}

Term term_replace(Term x, Term from, Term to) {
    Term pair[] = {from, to};
    return term_rewrite(x, replace_one, pair);
}

/* A signed wrap is mod(x + half) - half, and reducing the constant may have turned + half into - half. */
static Term inside_of_wrap(Term x) {
    Term inside = x->parts[0];
    return sum_constant(inside) < -x->constant / 4 ? term_offset(inside, x->constant) : inside;
}

Term term_open_wrap(Term x) {
    int bits = x->kind == TERM_MOD ? wide_log2(x->constant) : NONE;
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? inside_of_wrap(x) : NULL;
}

Term term_open_index_wrap(Term x) {
    enum { NARROWEST_INDEX = 24 };
    return x->kind == TERM_MOD && wide_log2(x->constant) >= NARROWEST_INDEX ? inside_of_wrap(x) : NULL;
}

bool term_is_signed_wrap(Term x) {
    return term_open_wrap(x) && wide_abs(sum_constant(x->parts[0])) > x->constant / 4;
}

static Term open_wrap(Term x, void *changed) {
    Term inside = term_open_wrap(x);
    *(bool *)changed |= inside != NULL;
    return inside;
}

Term term_without_wraps(Term x) {
    for (bool changed = true; changed;) {
        changed = false;
        x = term_rewrite(x, open_wrap, &changed);
    }
    return x;
}

Term term_without_index_wraps(Term x) {
    Term opened = x;
    for (int i = 0; i < sum_count(x); i++) {
        Term inside = term_open_index_wrap(sum_part(x, i));
        if (inside)
            opened = term_combine(opened, sum_coefficient(x, i),
                                  term_subtract(term_without_index_wraps(inside), sum_part(x, i)));
    }
    return opened;
}
