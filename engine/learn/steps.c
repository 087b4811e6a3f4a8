/* How a loop's variables move together, by random interpretation (Gulwani and Necula): an iteration is evaluated on
 * random numbers, and where paths meet their values are mixed by a random weight. Every linear relation between the
 * steps that holds on all paths then holds in the samples, and almost surely no other does. */
#include "engine/learn/field.h"
#include "engine/learn/learn.h"

typedef struct {
    const Analysis *analysis;
    const Graph *iteration;
    int loop, sample;
    LIST(uint64_t) values;
} Sampler;

static TermMap place;

static uint64_t arbitrary(const Sampler *sampler, int identity, int variant) {
    Random random = {((uint64_t)identity * 64 + (uint64_t)variant) * STEP_SAMPLES + (uint64_t)sampler->sample};
    return random_next(&random) % FIELD_PRIME;
}

static uint64_t sample(Sampler *sampler, Term x);

/* An inner loop has moved its variables by some mix of its own steps. */
static uint64_t sample_inner_head(Sampler *sampler, Term x) {
    const Flow *flow = sampler->analysis->flow;
    for (int inner = sampler->loop + 1; inner < flow->loops.count; inner++) {
        const LoopNode *node = &sampler->iteration->loops[inner];
        if (!node->head.path || state_peek(sampler->iteration, node->head, x->variable) != x)
            continue;
        Term symbol = analysis_symbol(sampler->analysis, ROLE_VARIABLE, x->variable);
        const Changing *changing = vocabulary_find(&sampler->analysis->loops[inner], symbol);
        if (!changing)
            break;
        uint64_t value = sample(sampler, state_read(sampler->iteration, node->entry, x->variable));
        for (int i = 0; i < STEP_SAMPLES; i++)
            value = field_add_product(value, arbitrary(sampler, inner, i + 1), changing->step_samples[i]);
        return value;
    }
    return arbitrary(sampler, x->id, 0);
}

static uint64_t sample_anew(Sampler *sampler, Term x) {
    Term opened = term_open_wrap(x);
    if (opened)
        return sample(sampler, opened);
    if (x->role == ROLE_HEAD)
        return sample_inner_head(sampler, x);
    if (x->kind == TERM_ITE) {
        uint64_t otherwise = sample(sampler, x->parts[2]);
        uint64_t difference = (sample(sampler, x->parts[1]) + FIELD_PRIME - otherwise) % FIELD_PRIME;
        return field_add_product(otherwise, arbitrary(sampler, x->parts[0]->id, 0), difference);
    }
    if (x->kind != TERM_SUM)
        return arbitrary(sampler, x->id, 0);
    uint64_t value = field_of(x->constant);
    for (int i = 0; i < x->count; i++)
        value = field_add_product(value, field_of(x->coefficients[i]), sample(sampler, x->parts[i]));
    return value;
}

static uint64_t sample(Sampler *sampler, Term x) {
    int known = term_map_get(&place, x);
    if (known >= 0 && known < sampler->values.count)
        return sampler->values.at[known];
    uint64_t value = sample_anew(sampler, x);
    term_map_set(&place, x, sampler->values.count);
    PUSH(sampler->values, value);
    return value;
}

void steps_sample(Analysis *analysis, int loop) {
    LoopFacts *facts = &analysis->loops[loop];
    Sampler sampler = {.analysis = analysis, .iteration = facts->iteration, .loop = loop};
    for (; sampler.sample < STEP_SAMPLES; sampler.sample++) {
        term_map_clear(&place);
        sampler.values.count = 0;
        EACH(changing, facts->changing)
            changing->step_samples[sampler.sample] = sample(&sampler, term_subtract(changing->next, changing->symbol));
    }
    EACH(changing, facts->changing) {
        changing->has_constant_step = changing->step_samples[0] == changing->step_samples[1];
        changing->step = changing->has_constant_step ? field_centred(changing->step_samples[0]) : 0;
    }
}

bool steps_of_sum(const LoopFacts *facts, Term sum, Wide *step) {
    uint64_t samples[2] = {0, 0};
    for (int i = 0; i < sum_count(sum); i++) {
        Term part = sum_part(sum, i);
        const Changing *changing = vocabulary_find(facts, part);
        for (int s = 0; changing && s < 2; s++)
            samples[s] = field_add_product(samples[s], field_of(sum_coefficient(sum, i)), changing->step_samples[s]);
        EACH(other, facts->changing) {
            if (!changing && term_contains(part, other->symbol))
                return false;
        }
    }
    *step = field_centred(samples[0]);
    return samples[0] == samples[1];
}
