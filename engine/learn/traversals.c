/* Reads a loop's traversals off the terms of one iteration. */
#include "engine/learn/traversals.h"

enum { MOST_TRAVERSALS = 12, LARGEST_STORED = 120, DEEPEST_CHOICE = 4 };

static Term plain_access(Term x, void *pending) {
    if (x->kind != TERM_SELECT && x->kind != TERM_STORE)
        return NULL;
    Term parts[4];
    bool has_changed = false;
    for (int i = 0; i < x->count; i++) {
        bool is_index = i > (x->kind == TERM_STORE);
        parts[i] = is_index ? term_without_index_wraps(x->parts[i]) : x->parts[i];
        has_changed |= parts[i] != x->parts[i];
    }
    *(bool *)pending |= has_changed;
    return has_changed ? term_rebuild(x, parts) : NULL;
}

Term with_plain_indexes(Term x) {
    for (bool is_pending = true; is_pending;) {
        is_pending = false;
        x = term_rewrite(x, plain_access, &is_pending);
    }
    return x;
}

bool is_changed_by_loop(const Analysis *analysis, int loop, Term x) {
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role == ROLE_VARIABLE && bits_has(analysis->flow->loops.at[loop].written, (*symbol)->variable))
            return true;
    }
    return false;
}

/* Within each arm of a choice, its condition is known. */
static Term with_simple_choices(Term x, int depth) {
    if (x->kind != TERM_ITE || depth == 0)
        return x;
    Term then = term_replace(x->parts[1], x->parts[0], term_truth(true));
    Term otherwise = term_replace(x->parts[2], x->parts[0], term_truth(false));
    return term_ite(x->parts[0], with_simple_choices(then, depth - 1), with_simple_choices(otherwise, depth - 1));
}

static Term stored_by(const Traversal *traversal) {
    const Graph *iteration = traversal->analysis->loops[traversal->loop].iteration;
    int array = traversal->array->variable;
    Term next = state_peek(iteration, iteration->loops[traversal->loop].back, array);
    if (!next || analysis_variable(traversal->analysis, array)->rank != 1)
        return NULL;
    Term stored = term_select(with_plain_indexes(next), 1, &traversal->index);
    bool is_usable = !term_has_role(stored, ROLE_HEAD) && term_size(stored) <= LARGEST_STORED;
    return is_usable ? with_simple_choices(stored, DEEPEST_CHOICE) : NULL;
}

/* An index like the `j` of `if (keep) b[j++] = x` has no stride, but its last arm that moves shows the direction. */
static Wide direction_of(const LoopFacts *facts, Term index) {
    for (int i = 0; i < sum_count(index); i++) {
        const Changing *counter = vocabulary_find(facts, sum_part(index, i));
        TermList sums = counter ? term_collect(term_without_wraps(counter->next), TERM_SUM) : (TermList){0};
        for (int s = sums.count - 1; s >= 0; s--) {
            Term step = term_subtract(sums.at[s], counter->symbol);
            if (term_is_constant(step))
                return (step->constant < 0) == (sum_coefficient(index, i) < 0) ? 1 : -1;
        }
    }
    return 0;
}

static void add_traversal(TraversalList *traversals, Traversal traversal, Term written_index) {
    const LoopFacts *facts = &traversal.analysis->loops[traversal.loop];
    traversal.index = term_without_index_wraps(written_index);
    if (!term_is_over_variables(traversal.index) || traversals->count >= MOST_TRAVERSALS)
        return;
    traversal.is_regular = steps_of_sum(facts, traversal.index, &traversal.stride);
    traversal.stride = traversal.is_regular ? traversal.stride : direction_of(facts, traversal.index);
    if (traversal.stride == 0)
        return;
    EACH(known, *traversals) {
        if (known->array == traversal.array && known->dimension == traversal.dimension &&
            known->index == traversal.index)
            return;
    }
    Term wrap = sum_part(written_index, 0);
    traversal.period = term_open_index_wrap(wrap) ? wrap->constant : 0;
    traversal.stored = traversal.is_store ? stored_by(&traversal) : NULL;
    PUSH(*traversals, traversal);
}

/* All that an iteration computes and tests, in its inner loops too. */
static TermList terms_of_iteration(const Analysis *analysis, int loop) {
    const Graph *iteration = analysis->loops[loop].iteration;
    const Flow *flow = analysis->flow;
    TermList roots = {0};
    for (int inner = loop; inner < flow->loops.count && flow->loops.at[inner].first <= flow->loops.at[loop].last;
         inner++) {
        const LoopNode *node = &iteration->loops[inner];
        if (!node->back.path)
            continue;
        EACH(test, node->tests)
            PUSH(roots, *test);
        EACH_BIT(v, flow->loops.at[inner].assigned, analysis->function->variables.count) {
            if (state_peek(iteration, node->back, v))
                PUSH(roots, state_peek(iteration, node->back, v));
        }
    }
    EACH(obligation, iteration->obligations)
        PUSH(roots, obligation->holds);
    return term_closure(roots);
}

static int array_under(Term x) {
    while (x->kind == TERM_STORE || x->kind == TERM_ITE || x->kind == TERM_SELECT)
        x = x->parts[x->kind == TERM_ITE];
    return x->is_array ? x->variable : NONE;
}

TraversalList traversals_of(Analysis *analysis, int loop) {
    TraversalList traversals = {0};
    TermList all = terms_of_iteration(analysis, loop);
    for (int is_store = 1; is_store >= 0; is_store--) {
        EACH(access, all) {
            int array = (*access)->kind == (is_store ? TERM_STORE : TERM_SELECT) ? array_under(*access) : NONE;
            for (int part = 1 + is_store; array != NONE && part < (*access)->count; part++) {
                Traversal traversal = {analysis, loop, analysis_symbol(analysis, ROLE_VARIABLE, array),
                                       part - 1 - is_store, .is_store = is_store};
                add_traversal(&traversals, traversal, (*access)->parts[part]);
            }
        }
    }
    return traversals;
}

static Term start_of(const Traversal *traversal, const Changing *counter) {
    return entry_value(traversal->analysis, traversal->loop, counter->symbol);
}

static Term first_index(const Traversal *traversal) {
    Term first = traversal->index;
    EACH(changing, traversal->analysis->loops[traversal->loop].changing) {
        if (term_contains(traversal->index, changing->symbol))
            first = term_replace(first, changing->symbol, start_of(traversal, changing));
    }
    return first;
}

static Term is_in_step(const Traversal *traversal, Term index) {
    Term distance = term_subtract(index, first_index(traversal));
    return term_eq(term_mod(distance, wide_abs(traversal->stride)), term_constant(0));
}

static Term is_at_or_after(const Traversal *traversal, Term index, Term other) {
    return traversal->stride > 0 ? term_le(other, index) : term_le(index, other);
}

Term traversal_ahead(const Traversal *traversal, Term index) {
    return term_and(is_at_or_after(traversal, index, traversal->index), is_in_step(traversal, index));
}

Term traversal_behind(const Traversal *traversal, Term index) {
    Term is_between = term_and(is_at_or_after(traversal, index, first_index(traversal)),
                               term_not(is_at_or_after(traversal, index, traversal->index)));
    return term_and(is_between, is_in_step(traversal, index));
}

typedef struct {
    const Traversal *traversal;
    TermList counters, values;
    bool has_other;
} Iteration;

static Term value_in_iteration(Term x, void *context) {
    Iteration *iteration = context;
    if (x->kind != TERM_SYMBOL || x->role != ROLE_VARIABLE || x->is_array)
        return NULL;
    int place = term_list_find(iteration->counters, x);
    const Traversal *traversal = iteration->traversal;
    iteration->has_other |=
        place == NONE && bits_has(traversal->analysis->flow->loops.at[traversal->loop].written, x->variable);
    return place == NONE ? x : iteration->values.at[place];
}

Term traversal_at(const Traversal *traversal, Term x, Term index) {
    if (!traversal->is_regular || !term_is_over_variables(x))
        return NULL;
    Wide size = wide_abs(traversal->stride);
    Term moved = term_scale(term_subtract(index, first_index(traversal)), traversal->stride / size);
    Iteration iteration = {.traversal = traversal};
    EACH(counter, traversal->analysis->loops[traversal->loop].changing) {
        if (!counter->has_constant_step)
            continue;
        Term change = counter->step % size == 0 ? term_scale(moved, counter->step / size)
                                                : term_scale(term_div(moved, size), counter->step);
        PUSH(iteration.counters, counter->symbol);
        PUSH(iteration.values, term_add(start_of(traversal, counter), change));
    }
    /* With `2 * i` as the index, the element itself is `a[p]`, and not `a[2 * (p / 2)]`. */
    Term same = term_fresh_number(-WIDE_INFINITY, WIDE_INFINITY);
    x = size > 1 ? term_replace(x, traversal->index, same) : x;
    x = term_rewrite(x, value_in_iteration, &iteration);
    return iteration.has_other ? NULL : term_replace(x, same, index);
}

void traversals_propose_limits(TraversalList traversals) {
    EACH(traversal, traversals) {
        if (traversal->period != 0 && traversal->stride == 1)
            lemma_propose(traversal->analysis, traversal->loop,
                          term_le(traversal->index, term_constant(traversal->period / 2)));
    }
}
