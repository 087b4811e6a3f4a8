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
        if (!store->is_store || store->array != element->parts[0])
            continue;
        Term lead = term_subtract(store->index, element->parts[1 + store->dimension]);
        if (term_is_constant(lead) && lead->constant * store->stride > 0 && lead->constant % store->stride == 0)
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
    /* A value that comes from earlier iterations is of far more use once the recurrence is solved. */
    bool is_recurrence = !value || is_changed_by_loop(store->analysis, store->loop, value);
    if (is_recurrence && term_is_over_variables(store->stored) && propose_closed_form(store))
        return;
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

/* A loop goes on only when its asserts hold, but to say so helps no proof. */
static bool is_asserted(const Graph *iteration, int loop, Term test) {
    const Flow *flow = iteration->flow;
    bool is_left_for_assert = false;
    EACH(exit, iteration->loops[loop].exits) {
        if (exit->state.path->condition != term_not(test))
            continue;
        EACH(statement, flow->function->blocks.at[exit->edge.to].code)
            is_left_for_assert |= is_reported_assert(statement);
    }
    return is_left_for_assert;
}

/* Whether the loop's own summary says all that it does to the array. */
static bool has_closed_store(const Summariser *summariser, Term array) {
    EACH(store, summariser->traversals) {
        if (store->array == array && store->stored && traversal_at(store, store->stored, term_bound(0)))
            return summariser->analysis->flow->loops.at[summariser->loop].parent == NONE;
    }
    return false;
}

/* An array that was filled with a constant may only grow from there, as a histogram does, or only shrink. */
static void keep_bounds_of_fill(const Summariser *summariser, const Traversal *fill) {
    const Graph *iteration = fill->analysis->loops[fill->loop].iteration;
    Term p = term_bound(0);
    Term stay = term_truth(true);
    TermList tests = path_conjuncts(iteration->loops[fill->loop].back.path);
    EACH(test, tests)
        stay = graph_is_limit_of_index(*test) || term_reads_elements(*test) ? stay : term_and(stay, *test);
    Term is_filled = traversal_at(fill, term_and(stay, term_le(term_constant(0), fill->index)), p);
    if (!is_filled || term_has_role(is_filled, ROLE_ENTRY))
        return;
    Term element = term_select(fill->array, 1, &p);
    propose(summariser, term_implies(is_filled, term_le(fill->stored, element)));
    propose(summariser, term_implies(is_filled, term_le(element, fill->stored)));
}

static void keep_bounds_of_fills(const Summariser *summariser) {
    Analysis *analysis = summariser->analysis;
    const Loop *own = &analysis->flow->loops.at[summariser->loop];
    for (int earlier = 0; earlier < summariser->loop && analysis_uses(analysis, "propagation"); earlier++) {
        bool is_before = analysis->loops[earlier].iteration && analysis->flow->loops.at[earlier].last < own->first;
        TraversalList fills = is_before ? traversals_of(analysis, earlier) : (TraversalList){0};
        EACH(fill, fills) {
            if (fill->stored && term_is_constant(fill->stored) && bits_has(own->assigned, fill->array->variable) &&
                !has_closed_store(summariser, fill->array))
                keep_bounds_of_fill(summariser, fill);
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
    keep_bounds_of_fills(&summariser);
    const Graph *iteration = analysis->loops[loop].iteration;
    TermList stay = path_conjuncts(iteration->loops[loop].back.path);
    EACH(test, stay) {
        if (term_size(*test) <= LARGEST_SUMMARY && !is_asserted(iteration, loop, *test))
            summarise_test(&summariser, *test);
    }
}
