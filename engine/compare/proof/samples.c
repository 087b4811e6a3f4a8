/* Most goals of a proof are guesses that do not hold, and the solver is slow to say so. A few random values often show
 * it. They can only make a proof fail. */
#include "engine/compare/proof/symbolic.h"

enum { MOST_SAMPLES = 300, MOST_EVALUATIONS = 60000, SMALL = 8 };

typedef struct {
    TermList terms; /* parts first */
    TermList constants;
    Wide *values, *parts;
    uint64_t seed;
} Sample;

static TermMap places;

static uint64_t mixed(uint64_t hash, Wide value) {
    Random random = {hash ^ (uint64_t)value};
    random.state = random_next(&random) ^ (uint64_t)(value >> 64);
    return random_next(&random);
}

/* An element depends on its array and indexes alone. One without bounds is a token, which should equal no other. */
static Wide value_of_leaf(const Sample *sample, Term leaf) {
    bool is_element = leaf->kind == TERM_SELECT;
    Random random = {mixed(sample->seed, (is_element ? leaf->parts[0] : leaf)->id)};
    for (int i = 1; is_element && i < leaf->count; i++)
        random.state = mixed(random.state, sample->parts[i]);
    if (leaf->kind == TERM_FLAG)
        return random_below(&random, 2);
    if (leaf->high >= WIDE_INFINITY)
        return wide_max(leaf->low, (Wide)(random_next(&random) >> 1));
    Wide value = random_below(&random, 2 + (int)(sample->seed % SMALL));
    if (random_one_in(&random, SMALL) && sample->constants.count > 0)
        value = sample->constants.at[random_below(&random, sample->constants.count)]->constant + value % 3 - 1;
    if (random_one_in(&random, SMALL))
        value = -value;
    bool is_at_ends = sample->seed / SMALL % 3 == 0 && leaf->high > 1;
    if (is_at_ends && random_one_in(&random, 3))
        value = random_one_in(&random, 3) ? leaf->low + value : leaf->high - value;
    return wide_max(leaf->low, wide_min(value, leaf->high));
}

static bool evaluate(Sample *sample) {
    for (int i = 0; i < sample->terms.count; i++) {
        Term x = sample->terms.at[i];
        for (int part = 0; part < x->count; part++)
            sample->parts[part] = sample->values[term_map_get(&places, x->parts[part])];
        if (term_is_leaf(x))
            sample->values[i] = value_of_leaf(sample, x);
        else if (x->kind != TERM_SYMBOL && !term_apply(x, sample->parts, &sample->values[i]))
            return false;
    }
    return true;
}

bool samples_refute(Term goal, TermList hypotheses) {
    Term refutes = term_and(term_not(goal), term_junction(TERM_AND, hypotheses));
    Sample sample = {term_closure((TermList){&refutes, 1, 1}), .seed = 0};
    int most_parts = 1;
    term_map_clear(&places);
    for (int i = 0; i < sample.terms.count; i++) {
        Term x = sample.terms.at[i];
        term_map_set(&places, x, i);
        most_parts = (int)wide_max(most_parts, x->count);
        if (x->kind == TERM_SUM && x->count > 0 && x->constant != 0)
            PUSH(sample.constants, x);
    }
    sample.values = NEW(Wide, sample.terms.count);
    sample.parts = NEW(Wide, most_parts);
    for (int count = (int)wide_min(MOST_SAMPLES, MOST_EVALUATIONS / sample.terms.count); count > 0; count--) {
        sample.seed = mixed(0, count);
        if (evaluate(&sample) && sample.values[term_map_get(&places, refutes)])
            return true;
    }
    return false;
}
