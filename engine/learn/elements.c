/* Finds what might hold of every element in some range. Whatever the function stores at, tests of or asserts about the
 * element at one index is a guess for all indexes. */
#include "engine/learn/elements.h"

#include "engine/learn/traversals.h"

enum { MAX_PREDICATES = 90, MAX_PREDICATE_SIZE = 60, MAX_STORE_DEPTH = 12 };

typedef struct {
    Analysis *analysis;
    int loop;
    const Examples *examples;
    bool only_goals;
    TermList predicates;
    TermList compared; /* arrays whose elements are ordered against something */
} Finder;

static Term order_between(Term first, Term second, Wide gap) {
    Term p = term_bound(0);
    Term q = term_bound(1);
    return term_le(term_offset(term_select(first, 1, &p), gap), term_select(second, 1, &q));
}

/* `a[p] <= a[p + 1]` is hard to use in a proof; `p < q ==> a[p] <= a[q]` is not, and it covers partitions too. */
static Term as_order(Term predicate) {
    Term side = term_inequality_side(predicate);
    if (!side || sum_count(side) != 2 || sum_coefficient(side, 0) != -sum_coefficient(side, 1) ||
        sum_constant(side) < 0)
        return predicate;
    Term smaller = sum_part(side, sum_coefficient(side, 0) < 0);
    Term larger = sum_part(side, sum_coefficient(side, 0) > 0);
    if (smaller->kind != TERM_SELECT || larger->kind != TERM_SELECT || smaller->count != 2 ||
        smaller->parts[0] != larger->parts[0])
        return predicate;
    Term gap = term_subtract(larger->parts[1], smaller->parts[1]);
    if (!term_is_constant(gap) || wide_abs(gap->constant) != 1)
        return predicate;
    Term in_order = term_lt(term_bound(gap->constant < 0), term_bound(gap->constant > 0));
    return term_implies(in_order, order_between(smaller->parts[0], smaller->parts[0], sum_constant(side)));
}

static void add_exactly(Finder *finder, Term predicate) {
    predicate = as_order(predicate);
    if (predicate->kind != TERM_TRUE && term_has_role(predicate, ROLE_BOUND) &&
        term_size(predicate) <= MAX_PREDICATE_SIZE && examples_cover(finder->examples, predicate) &&
        term_collect(predicate, TERM_SELECT).count > 0 && finder->predicates.count < MAX_PREDICATES)
        term_list_add_once(&finder->predicates, predicate);
}

static const Variable *variable_of(const Finder *finder, Term symbol) {
    return analysis_variable(finder->analysis, symbol->variable);
}

/* An inlined callee has its own variable for the caller's array, so other arrays of the same shape are tried too. */
static void add(Finder *finder, Term predicate) {
    add_exactly(finder, predicate);
    int frame = finder->analysis->function->blocks.at[finder->analysis->flow->loops.at[finder->loop].head].frame;
    TermList symbols = term_collect(predicate, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (!(*symbol)->is_array || (*symbol)->role != ROLE_VARIABLE || variable_of(finder, *symbol)->frame == frame)
            continue;
        EACH(array, finder->examples->arrays) {
            if ((*array)->role == ROLE_VARIABLE && variable_of(finder, *array)->frame == frame &&
                variable_of(finder, *array)->rank == variable_of(finder, *symbol)->rank)
                add(finder, term_replace(predicate, *symbol, *array));
        }
    }
}

static void add_with_weakenings(Finder *finder, Term literal) {
    Term side = term_inequality_side(literal);
    add(finder, literal);
    add(finder, term_not(literal));
    if (side && wide_abs(sum_constant(side)) <= 1) {
        Term bare = term_offset(side, -sum_constant(side));
        add(finder, term_le(bare, term_constant(0)));
        add(finder, term_le(term_constant(0), bare));
    }
}

/* Rewrites so that `index` becomes the bound symbol; NULL when no symbol of it can be solved for. */
static Term generalise_index(Term x, Term index, int bound, int attempt) {
    for (int i = sum_count(index) - 1; i >= 0; i--) {
        Term symbol = sum_part(index, i);
        Wide sign = sum_coefficient(index, i);
        if (symbol->kind != TERM_SYMBOL || symbol->role == ROLE_BOUND || wide_abs(sign) != 1 || attempt-- > 0)
            continue;
        return term_replace(x, symbol, term_combine(symbol, sign, term_subtract(term_bound(bound), index)));
    }
    return NULL;
}

/* The ways to make one element of `x` stand for all. */
static TermList generalise(Term x) {
    x = with_plain_indexes(x);
    TermList general = {0};
    TermList elements = term_collect(x, TERM_SELECT);
    EACH(element, elements) {
        Term any[] = {term_bound(0), term_bound(1)};
        if (term_size((*element)->parts[1]) > 4)
            term_list_add_once(
                &general, term_replace(x, *element, term_select((*element)->parts[0], (*element)->count - 1, any)));
        for (int attempt = 0; attempt < 2; attempt++) {
            Term index = term_without_wraps((*element)->parts[1]);
            Term one = generalise_index(x, index, 0, attempt);
            if (one && (*element)->count == 3)
                one = generalise_index(one, generalise_index((*element)->parts[2], index, 0, attempt), 1, 0);
            if (one)
                term_list_add_once(&general, one);
        }
    }
    return general;
}

static Term head_as_variable(Term x, void *analysis) {
    bool is_named = x->kind == TERM_SYMBOL && x->variable != NONE && analysis_variable(analysis, x->variable)->name;
    return is_named && (x->role == ROLE_HEAD || x->is_array) && x->role != ROLE_ENTRY
               ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable)
               : NULL;
}

static void add_condition(Finder *finder, Term condition, bool is_obligation) {
    condition = term_rewrite(condition, head_as_variable, finder->analysis);
    if (term_size(condition) > 4 * MAX_PREDICATE_SIZE)
        return;
    TermList whole = is_obligation ? generalise(condition) : (TermList){0};
    EACH(predicate, whole) {
        TermList conjuncts = term_members(TERM_AND, *predicate);
        EACH(conjunct, conjuncts)
            add(finder, *conjunct);
    }
    TermList all = finder->only_goals ? (TermList){0} : term_closure((TermList){&condition, 1, 1});
    EACH(atom, all) {
        TermList general = term_is_comparison(*atom) ? generalise(*atom) : (TermList){0};
        EACH(literal, general)
            add_with_weakenings(finder, *literal);
        TermList elements = (*atom)->kind == TERM_LE ? term_collect(*atom, TERM_SELECT) : (TermList){0};
        EACH(element, elements)
            term_list_add_once(&finder->compared, (*element)->parts[0]);
    }
}

static Term array_at_entry(Term x, void *finder_pointer) {
    const Finder *finder = finder_pointer;
    Term entry =
        x->is_array && x->role == ROLE_VARIABLE ? analysis_symbol(finder->analysis, ROLE_ENTRY, x->variable) : NULL;
    return entry && term_list_find(finder->examples->arrays, entry) != NONE ? entry : NULL;
}

static const Changing *unit_counter_in(const Finder *finder, Term index) {
    EACH(changing, finder->analysis->loops[finder->loop].changing) {
        if (changing->has_constant_step && wide_abs(changing->step) == 1 && term_contains(index, changing->symbol))
            return changing;
    }
    return NULL;
}

/* In `to[i++] = from[j--]`, `j` is a function of `i`. Written so, it speaks of every earlier iteration too. */
static Term in_lockstep(const Finder *finder, Term x, Term index) {
    const Analysis *analysis = finder->analysis;
    const Changing *leader = unit_counter_in(finder, index);
    if (!leader)
        return x;
    Term moved = term_subtract(leader->symbol, analysis_symbol(analysis, ROLE_ENTRY, leader->variable));
    EACH(other, analysis->loops[finder->loop].changing) {
        if (other == leader || !other->has_constant_step || other->step == 0)
            continue;
        Term start = analysis_symbol(analysis, ROLE_ENTRY, other->variable);
        x = term_replace(x, other->symbol, term_combine(start, other->step * leader->step, moved));
    }
    return x;
}

/* `element` and `value` are in terms of the loop's variables. */
static void add_equal(Finder *finder, Term element, Term value) {
    Term stored = term_eq(element, value);
    TermList general = generalise(stored);
    Term following = element->kind == TERM_SELECT ? in_lockstep(finder, stored, element->parts[1]) : stored;
    TermList more = following == stored ? (TermList){0} : generalise(following);
    EACH(predicate, more)
        term_list_add_once(&general, *predicate);
    EACH(predicate, general)
        add(finder, *predicate);
}

static void add_store(Finder *finder, Term array, Term store, TermList tests) {
    int rank = store->count - 2;
    Term value = store->parts[1];
    Term element = term_select(array, rank, store->parts + 2);
    Term any_element = term_select(array, rank, (Term[]){term_bound(0), term_bound(1)});
    Term named_element = term_rewrite(element, head_as_variable, finder->analysis);
    Term named_value = term_rewrite(value, head_as_variable, finder->analysis);
    add_equal(finder, named_element, named_value);
    add_equal(finder, named_element, term_rewrite(named_value, array_at_entry, finder));
    if (term_is_over_variables(value) && term_collect(value, TERM_SELECT).count == 0)
        add_with_weakenings(finder, term_le(any_element, value));
    /* What was tested of a value before it was stored may hold of all that are stored. */
    EACH(test, tests) {
        if (!term_is_constant(value) && value->kind != TERM_SUM && term_contains(*test, value))
            add_condition(finder, term_replace(*test, value, element), false);
    }
}

static void add_stores(Finder *finder, Term array, Term next, TermList tests, int depth) {
    if (next->kind == TERM_STORE)
        add_store(finder, array, next, tests);
    if (depth > 0 && (next->kind == TERM_STORE || next->kind == TERM_ITE))
        add_stores(finder, array, next->parts[next->kind == TERM_ITE], tests, depth - 1);
    if (depth > 0 && next->kind == TERM_ITE)
        add_stores(finder, array, next->parts[2], tests, depth / 2);
}

static void add_from_loop(Finder *finder, int loop) {
    const Graph *iteration = finder->analysis->loops[loop].iteration;
    const LoopNode *node = &iteration->loops[loop];
    EACH(test, node->tests)
        add_condition(finder, *test, false);
    TermList elements = {0};
    TermList values = {0};
    for (int v = 0; v < finder->analysis->function->variables.count; v++) {
        Term next = state_peek(iteration, node->back, v);
        if (!next || !next->is_array)
            continue;
        Term array = analysis_symbol(finder->analysis, ROLE_VARIABLE, v);
        add_stores(finder, array, next, node->tests, MAX_STORE_DEPTH);
        if (next->kind != TERM_STORE || term_is_constant(next->parts[1]))
            continue;
        /* Two arrays that are given the same values are equal, even where the values have no name. */
        Term element = term_select(array, next->count - 2, next->parts + 2);
        element = term_rewrite(element, head_as_variable, finder->analysis);
        int earlier = term_list_find(values, next->parts[1]);
        if (earlier != NONE)
            add_equal(finder, element, elements.at[earlier]);
        PUSH(elements, element);
        PUSH(values, next->parts[1]);
    }
}

static void add_from_obligations(Finder *finder, const Graph *graph) {
    EACH(obligation, graph->obligations) {
        if (obligation->kind == CHECK_OVERFLOW || obligation->holds->kind == TERM_TRUE)
            continue;
        if (obligation->index && term_collect(obligation->index, TERM_SELECT).count == 0)
            continue;
        TermList clause = goals_clause(obligation->path, obligation->holds);
        Term about_elements = term_truth(false);
        for (int i = clause.count - 1; i >= 0 && term_collect(clause.at[i], TERM_SELECT).count > 0; i--) {
            about_elements = term_or(about_elements, clause.at[i]);
            add_condition(finder, about_elements, true);
        }
    }
}

static bool is_loaded(const Finder *finder, int array) {
    const Flow *flow = finder->analysis->flow;
    const Loop *loop = &flow->loops.at[finder->loop];
    for (int position = loop->first; position <= loop->last; position++) {
        EACH(statement, flow->function->blocks.at[flow->order.at[position]].code) {
            if (statement->op == OP_LOAD && statement->operands.at[0].variable == array)
                return true;
        }
    }
    return false;
}

/* Orders against the element at a moving index, and facts that every array might have. */
static void add_usual(Finder *finder, Term array) {
    int rank = variable_of(finder, array)->rank;
    Term any[] = {term_bound(0), term_bound(1)};
    Term element = term_select(array, rank, any);
    const Loop *loop = &finder->analysis->flow->loops.at[finder->loop];
    /* What a loop leaves alone matters if it reads that. */
    if (array->role == ROLE_ENTRY && !is_loaded(finder, array->variable))
        return;
    if (array->role == ROLE_ENTRY) {
        add(finder, term_eq(element,
                            term_select(analysis_symbol(finder->analysis, ROLE_VARIABLE, array->variable), rank, any)));
        return;
    }
    add(finder, term_le(term_constant(0), element));
    if (rank == 1)
        add_with_weakenings(finder, term_le(element, any[0]));
    EACH(other, finder->compared) {
        if (rank == 1 && variable_of(finder, *other)->rank == 1 && bits_has(loop->assigned, array->variable))
            add(finder, *other == array
                            ? as_order(term_le(element, term_select(array, 1, (Term[]){term_offset(any[0], 1)})))
                            : order_between(array, *other, 0));
    }
    EACH(changing, finder->analysis->loops[finder->loop].changing) {
        if (rank == 1 && term_list_find(finder->compared, array) != NONE &&
            vocabulary_is_numeric(finder->analysis, changing->symbol))
            add_with_weakenings(finder, term_le(element, term_select(array, 1, &changing->symbol)));
    }
}

TermList element_predicates(Analysis *analysis, int loop, bool only_goals) {
    Finder finder = {analysis, loop, analysis->loops[loop].examples, only_goals, .compared = {0}};
    for (int other = analysis->flow->loops.count - 1; other >= 0; other--) {
        if (analysis->loops[other].onward && (other == loop || analysis_uses(analysis, "propagation")))
            add_from_obligations(&finder, analysis->loops[other].onward);
    }
    if (only_goals)
        return finder.predicates;
    add_from_loop(&finder, loop);
    for (int other = 0; other < analysis->flow->loops.count; other++) {
        if (other != loop && analysis->loops[other].iteration)
            add_from_loop(&finder, other);
    }
    EACH(array, finder.examples->arrays)
        add_usual(&finder, *array);
    return finder.predicates;
}
