/* Sums up in closed form what a loop has done to arrays so far. For `for (i = 0; i < n; i++) a[i] += b[i]`:
 *
 *     0 <= p < i      ==>  a[p] == \entry(a[p]) + b[p]
 *     p < 0 || p >= i ==>  a[p] == \entry(a[p])
 *
 * Whatever the loop tests of an element in order to go on holds of those behind it, too. No run is needed, so the
 * arrays may be of any size. */
#include "engine/learn/traversals.h"

enum { LARGEST_SUMMARY = 160 };

typedef struct {
    Analysis *analysis;
    int loop;
    TraversalList traversals;
    const Traversal *own; /* the store that is being summed up, or NULL */
} Summariser;

static void propose(const Summariser *summariser, Term lemma) {
    if (term_size(lemma) <= LARGEST_SUMMARY &&
        examples_allow_for_all(examples_of_arrays(&summariser->analysis->loops[summariser->loop]), lemma))
        lemma_propose(summariser->analysis, summariser->loop, lemma);
}

/* In `a[i] = a[i - 1] + 1`, the element that is read has its final value. */
static bool is_already_stored(const Summariser *summariser, Term element) {
    EACH(store, summariser->traversals) {
        Term lead = term_subtract(store->index, element->parts[1 + store->dimension]);
        if (store->is_store && store->array == element->parts[0] && term_is_constant(lead) &&
            lead->constant * store->stride > 0 && lead->constant % store->stride == 0)
            return true;
    }
    return false;
}

/* What an iteration reads, in words that stay true afterwards. An input goes by the element that it was stored in. */
static Term lasting_name(Term x, void *context) {
    const Summariser *summariser = context;
    EACH(store, summariser->traversals) {
        if (store != summariser->own && store->stored == x && !term_is_over_variables(x))
            return term_select(store->array, 1, &store->index);
    }
    if (x->kind == TERM_SELECT && x->parts[0]->role == ROLE_VARIABLE && is_already_stored(summariser, x))
        return x;
    bool is_written = x->is_array && x->role == ROLE_VARIABLE &&
                      bits_has(summariser->analysis->flow->loops.at[summariser->loop].written, x->variable);
    return is_written ? analysis_symbol(summariser->analysis, ROLE_ENTRY, x->variable) : NULL;
}

/* A value that no lemma can name may still have a range, as `next() % 10` has. */
static void propose_range(const Summariser *summariser, const Traversal *store) {
    Term p = term_bound(0);
    Term is_inside = term_within(term_select(store->array, 1, &p), store->stored->low, store->stored->high);
    propose(summariser, term_implies(traversal_behind(store, p), is_inside));
}

static void summarise_store(Summariser *summariser, const Traversal *store) {
    Term p = term_bound(0);
    summariser->own = store;
    Term value = traversal_at(store, term_rewrite(store->stored, lasting_name, summariser), p);
    if (value)
        propose(summariser, term_implies(traversal_behind(store, p), term_eq(term_select(store->array, 1, &p), value)));
    else
        propose_range(summariser, store);
}

static void summarise_rest(const Summariser *summariser, Term array) {
    Term p = term_bound(0);
    Term before = analysis_symbol(summariser->analysis, ROLE_ENTRY, array->variable);
    Term lemma = term_eq(term_select(array, 1, &p), term_select(before, 1, &p));
    EACH(store, summariser->traversals) {
        if (store->is_store && store->array == array)
            lemma = term_or(lemma, traversal_behind(store, p));
    }
    propose(summariser, lemma);
}

static void summarise_test(Summariser *summariser, Term test) {
    summariser->own = NULL;
    test = term_rewrite(with_plain_indexes(test), lasting_name, summariser);
    TermList elements = term_collect(test, TERM_SELECT);
    EACH(traversal, summariser->traversals) {
        EACH(element, elements) {
            if ((*element)->parts[0]->variable != traversal->array->variable ||
                (*element)->parts[1 + traversal->dimension] != traversal->index)
                continue;
            Term held = traversal_at(traversal, test, term_bound(0));
            if (held)
                propose(summariser, term_implies(traversal_behind(traversal, term_bound(0)), held));
            return;
        }
    }
}

void learn_summaries(Analysis *analysis, int loop) {
    Summariser summariser = {analysis, loop, traversals_of(analysis, loop), NULL};
    traversals_propose_limits(summariser.traversals);
    EACH(store, summariser.traversals) {
        if (!store->stored)
            continue;
        summarise_store(&summariser, store);
        summarise_rest(&summariser, store->array);
    }
    TermList stay = path_conjuncts(analysis->loops[loop].iteration->loops[loop].back.path);
    EACH(test, stay) {
        if (term_size(*test) <= LARGEST_SUMMARY)
            summarise_test(&summariser, *test);
    }
}
