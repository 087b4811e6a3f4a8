/* Quantified lemmas never reach the solver. As a goal, a lemma's bound symbols are arbitrary numbers already. As a
 * hypothesis, it is replaced by its instances at the array elements that the query reads. Queries thus stay decidable,
 * and their counterexamples are real models. */
#include "engine/teach/teach.h"

enum { MAX_VALUES = 10, MAX_INSTANCES = 2500, BOUND_COUNT = 2 };

static TermList elements_in(TermList roots) {
    TermList all = term_closure(roots);
    TermList elements = {0};
    EACH(term, all) {
        if ((*term)->kind == TERM_SELECT)
            PUSH(elements, *term);
    }
    return elements;
}

static bool multiplies_bound(Term lemma) {
    TermList products = term_collect(lemma, TERM_PRODUCT);
    EACH(product, products) {
        if (term_has_role(*product, ROLE_BOUND))
            return true;
    }
    return false;
}

/* The values of `bound` at which the lemma speaks of an element that the query reads. For a lemma about `a[p + 1]` and
 * a read of `a[i]`, that is `i - 1`. Any value gives a true instance, so a wrap that would end up inside a product is
 * left out: the solver can tell that it changes nothing, but not that the products are equal. */
static TermList matches(Term lemma, Term bound, TermList read) {
    TermList values = {0};
    TermList patterns = term_collect(lemma, TERM_SELECT);
    bool opens_wraps = multiplies_bound(lemma);
    EACH(element, read) {
        EACH(pattern, patterns) {
            for (int part = 1; (*element)->parts[0] == (*pattern)->parts[0] && part < (*pattern)->count; part++) {
                Term index = (*pattern)->parts[part];
                Wide factor = sum_coefficient_of(index, bound);
                Term rest = term_combine(index, -factor, bound);
                if (factor == 0 || term_has_role(rest, ROLE_BOUND) || values.count >= MAX_VALUES)
                    continue;
                Term wanted = (*element)->parts[part];
                Term multiple = term_subtract(opens_wraps ? term_without_index_wraps(wanted) : wanted, rest);
                term_list_add_once(&values, term_div(term_scale(multiple, factor < 0 ? -1 : 1), wide_abs(factor)));
            }
        }
    }
    return values;
}

static Term bound_value(Term x, void *context) {
    const Term *values = context;
    if (x->role == ROLE_BOUND)
        return values[(int)x->constant];
    return term_has_role(x, ROLE_BOUND) ? NULL : x;
}

typedef struct {
    Term values[BOUND_COUNT];
} Choice;

typedef LIST(Choice) ChoiceList;

/* A matrix element settles both bound symbols at once, which makes far fewer instances than all pairs. */
static ChoiceList matrix_matches(Term lemma, TermList read) {
    ChoiceList choices = {0};
    TermList patterns = term_collect(lemma, TERM_SELECT);
    EACH(pattern, patterns) {
        for (int i = 0; (*pattern)->count == 3 && i < read.count && choices.count < MAX_VALUES; i++) {
            TermList first = matches(*pattern, term_bound(0), (TermList){&read.at[i], 1, 1});
            TermList second = matches(*pattern, term_bound(1), (TermList){&read.at[i], 1, 1});
            bool is_new = first.count > 0 && second.count > 0;
            EACH(known, choices)
                is_new = is_new && (known->values[0] != first.at[0] || known->values[1] != second.at[0]);
            if (is_new)
                PUSH(choices, ((Choice){{first.at[0], second.at[0]}}));
        }
    }
    return choices;
}

static ChoiceList choices_for(Term lemma, TermList read) {
    ChoiceList choices = matrix_matches(lemma, read);
    if (choices.count > 0)
        return choices;
    TermList values[BOUND_COUNT] = {{0}};
    for (int i = 0; i < BOUND_COUNT; i++) {
        if (term_contains(lemma, term_bound(i)))
            values[i] = matches(lemma, term_bound(i), read);
        else
            PUSH(values[i], term_constant(0));
    }
    EACH(first, values[0]) {
        EACH(second, values[1])
            PUSH(choices, ((Choice){{*first, *second}}));
    }
    return choices;
}

static void add_instances(Term lemma, int owner, TermList read, Query *ground) {
    ChoiceList choices = choices_for(lemma, read);
    EACH(choice, choices) {
        Term instance = term_rewrite(lemma, bound_value, choice->values);
        if (instance->kind != TERM_TRUE && ground->hypotheses.count < MAX_INSTANCES) {
            PUSH(ground->hypotheses, instance);
            PUSH(ground->owners, owner);
        }
    }
}

static int owner_of(const Query *query, int hypothesis) {
    return hypothesis < query->owners.count ? query->owners.at[hypothesis] : NONE;
}

static Query instances_for(const Query *query, TermList read) {
    Query ground = {.goals = query->goals};
    for (int i = 0; i < query->hypotheses.count; i++) {
        Term hypothesis = query->hypotheses.at[i];
        if (term_has_role(hypothesis, ROLE_BOUND)) {
            add_instances(hypothesis, owner_of(query, i), read, &ground);
        } else {
            PUSH(ground.hypotheses, hypothesis);
            PUSH(ground.owners, owner_of(query, i));
        }
    }
    return ground;
}

/* The array that a lemma speaks of which was made last; NULL if there is none. */
static Term newest_array(Term lemma) {
    Term newest = NULL;
    TermList patterns = term_collect(lemma, TERM_SELECT);
    EACH(pattern, patterns) {
        if (term_has_role(*pattern, ROLE_BOUND) && (!newest || (*pattern)->parts[0]->id > newest->id))
            newest = (*pattern)->parts[0];
    }
    return newest;
}

/* In a chain of loops, each lemma gives the elements of one array in terms of older ones. This follows the elements
 * that are read back through the whole chain. The latest loop's lemmas come first, so one pass does it, and going only
 * to older arrays keeps `a[p] == a[p - 1]` from leading on for ever. */
static void follow_chain(TermList hypotheses, TermList *read) {
    EACH(lemma, hypotheses) {
        Term newest = term_has_role(*lemma, ROLE_BOUND) ? newest_array(*lemma) : NULL;
        TermList of_newest = {0};
        for (int i = 0; newest && i < read->count; i++) {
            if (read->at[i]->parts[0] == newest)
                PUSH(of_newest, read->at[i]);
        }
        if (of_newest.count == 0)
            continue;
        Query instances = {0};
        add_instances(*lemma, NONE, of_newest, &instances);
        TermList elements = elements_in(instances.hypotheses);
        EACH(element, elements) {
            if ((*element)->parts[0] != newest)
                term_list_add_once(read, *element);
        }
    }
}

void instantiate_quantifiers(Query *query) {
    bool has_quantifier = false;
    EACH(hypothesis, query->hypotheses)
        has_quantifier |= term_has_role(*hypothesis, ROLE_BOUND);
    if (!has_quantifier)
        return;
    TermList roots = {0};
    EACH(goal, query->goals)
        PUSH(roots, *goal);
    EACH(hypothesis, query->hypotheses) {
        if (!term_has_role(*hypothesis, ROLE_BOUND))
            PUSH(roots, *hypothesis);
    }
    /* An instance may read new elements: `a[p] == b[p]` at `a[i]` brings in `b[i]`. A second round instantiates the
     * lemmas at those too. */
    Query first_round = instances_for(query, elements_in(roots));
    EACH(instance, first_round.hypotheses)
        PUSH(roots, *instance);
    TermList read = elements_in(roots);
    follow_chain(query->hypotheses, &read);
    *query = instances_for(query, read);
}
