/* LimICE's 2-CNF synthesiser. It starts from the weakest literals that a negative point falsifies, finds the few that
 * together admit every positive point, and tightens them. Of those clauses it prefers one that respects the
 * implications, as a lemma must, and that excludes other negative points too. */
#include "engine/ice/ice.h"

enum { MAX_LENGTH = 3, SHORTLIST = 24, LITERAL_COST = 4, IMPLICATION_PENALTY = 12, MAX_IN_TRIPLES = 90 };

typedef enum { AT_MOST, AT_LEAST, DIFFERS } Relation;

typedef struct {
    int attribute;
    Relation relation;
    Wide threshold;
    Bits admits; /* of the positive points */
} Literal;

typedef struct {
    Literal literals[MAX_LENGTH];
    int length, cost;
} Clause;

typedef struct {
    const Sample *sample;
    LIST(Literal) literals;
    LIST(Clause) shortlist; /* cheapest first */
} Synthesiser;

static bool literal_holds(const Literal *literal, SamplePoint point) {
    Wide value = point[literal->attribute];
    if (literal->relation == DIFFERS)
        return value != literal->threshold;
    return literal->relation == AT_MOST ? value <= literal->threshold : value >= literal->threshold;
}

static bool clause_holds(const Clause *clause, SamplePoint point, int except) {
    for (int i = 0; i < clause->length; i++) {
        if (i != except && literal_holds(&clause->literals[i], point))
            return true;
    }
    return false;
}

static void add_literal(Synthesiser *synthesiser, Literal literal) {
    SamplePointList positive = synthesiser->sample->positive;
    literal.admits = bits_new(positive.count);
    bits_fill(literal.admits, positive.count, true);
    int admitted = 0;
    for (int p = 0; p < positive.count; p++) {
        if (literal_holds(&literal, positive.at[p]))
            admitted++;
        else
            bits_remove(literal.admits, p);
    }
    if (admitted > 0 || positive.count == 0)
        PUSH(synthesiser->literals, literal);
}

static void list_literals(Synthesiser *synthesiser, SamplePoint negative) {
    for (int a = 0; a < synthesiser->sample->attributes.count; a++) {
        const Attribute *attribute = &synthesiser->sample->attributes.at[a];
        WideList thresholds = attribute->thresholds;
        int below = 0;
        while (below < thresholds.count && thresholds.at[below] < negative[a])
            below++;
        bool is_threshold = below < thresholds.count && thresholds.at[below] == negative[a];
        if (below > 0)
            add_literal(synthesiser, (Literal){a, AT_MOST, thresholds.at[below - 1], NULL});
        if (below + is_threshold < thresholds.count)
            add_literal(synthesiser, (Literal){a, AT_LEAST, thresholds.at[below + is_threshold], NULL});
        EACH(tested, attribute->equalities) {
            if (*tested == negative[a])
                add_literal(synthesiser, (Literal){a, DIFFERS, negative[a], NULL});
        }
    }
}

static void consider(Synthesiser *synthesiser, const Literal *const *chosen, int length) {
    for (int word = 0; word < bits_words(synthesiser->sample->positive.count); word++) {
        uint64_t admitted = 0;
        for (int i = 0; i < length; i++)
            admitted |= chosen[i]->admits[word];
        if (admitted != UINT64_MAX)
            return;
    }
    Clause clause = {.length = length};
    for (int i = 0; i < length; i++) {
        clause.literals[i] = *chosen[i];
        clause.cost += LITERAL_COST + synthesiser->sample->attributes.at[chosen[i]->attribute].cost +
                       (chosen[i]->relation == DIFFERS);
    }
    if (synthesiser->shortlist.count < SHORTLIST)
        PUSH(synthesiser->shortlist, clause);
    else if (clause.cost >= synthesiser->shortlist.at[SHORTLIST - 1].cost)
        return;
    int place = synthesiser->shortlist.count - 1;
    for (; place > 0 && synthesiser->shortlist.at[place - 1].cost > clause.cost; place--)
        synthesiser->shortlist.at[place] = synthesiser->shortlist.at[place - 1];
    synthesiser->shortlist.at[place] = clause;
}

static bool is_from_program(const Synthesiser *synthesiser, const Literal *literal) {
    return synthesiser->sample->attributes.at[literal->attribute].is_from_program;
}

static void list_clauses(Synthesiser *synthesiser, int length, bool needs_program_literal) {
    const Literal *all = synthesiser->literals.at;
    int count = 0;
    /* A literal that is a clause by itself would make any longer one needless. */
    EACH(literal, synthesiser->literals) {
        bool admits_all = true;
        for (int word = 0; word < bits_words(synthesiser->sample->positive.count); word++)
            admits_all &= literal->admits[word] == UINT64_MAX;
        if (admits_all)
            consider(synthesiser, (const Literal *[]){literal}, 1);
        else
            synthesiser->literals.at[count++] = *literal;
    }
    for (int i = 0; length >= 2 && i < count; i++) {
        for (int j = i + 1; j < count && (!needs_program_literal || is_from_program(synthesiser, &all[i])); j++)
            consider(synthesiser, (const Literal *[]){&all[i], &all[j]}, 2);
    }
    bool needs_triples = length >= 3 && synthesiser->shortlist.count == 0;
    for (int i = 0; needs_triples && i < count && is_from_program(synthesiser, &all[i]); i++) {
        for (int j = i + 1; j < count && j < MAX_IN_TRIPLES; j++) {
            for (int k = j + 1; k < count; k++)
                consider(synthesiser, (const Literal *[]){&all[i], &all[j], &all[k]}, 3);
        }
    }
}

/* Makes one literal as strong as it can be, such as `x <= 5` for `x <= 9`, while the clause still admits every positive
 * point. */
static void tighten(const Sample *sample, Clause *clause, int index) {
    Literal *literal = &clause->literals[index];
    int sign = literal->relation == AT_MOST ? 1 : -1;
    Wide needed = -WIDE_INFINITY;
    EACH(point, sample->positive) {
        if (!clause_holds(clause, *point, index))
            needed = wide_max(needed, sign * (*point)[literal->attribute]);
    }
    EACH(threshold, sample->attributes.at[literal->attribute].thresholds) {
        if (literal->relation != DIFFERS && sign * *threshold >= needed &&
            sign * *threshold < sign * literal->threshold)
            literal->threshold = *threshold;
    }
}

static int score_of(const Sample *sample, const Clause *clause) {
    int broken = 0;
    int excluded = 0;
    for (int i = 0; i < sample->before.count; i++)
        broken += clause_holds(clause, sample->before.at[i], NONE) && !clause_holds(clause, sample->after.at[i], NONE);
    EACH(point, sample->negative)
        excluded += !clause_holds(clause, *point, NONE);
    return clause->cost + (broken > 0 ? IMPLICATION_PENALTY + broken : 0) - (excluded < 3 ? excluded : 3);
}

static Term formula_of(const Sample *sample, const Clause *clause) {
    Term formula = term_truth(false);
    for (int i = 0; i < clause->length; i++) {
        const Literal *literal = &clause->literals[i];
        Term x = sample->attributes.at[literal->attribute].term;
        Term threshold = term_constant(literal->threshold);
        if (literal->relation == DIFFERS)
            formula = term_or(formula, term_not(term_eq(x, threshold)));
        else
            formula = term_or(formula, literal->relation == AT_MOST ? term_le(x, threshold) : term_le(threshold, x));
    }
    return formula;
}

Term clause_synthesise(const Sample *sample, SamplePoint negative, int length, bool needs_program_literal, int *score) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    Synthesiser synthesiser = {.sample = sample};
    list_literals(&synthesiser, negative);
    list_clauses(&synthesiser, length, needs_program_literal);
    const Clause *best = NULL;
    EACH(clause, synthesiser.shortlist) {
        for (int i = clause->length - 1; i >= 0; i--)
            tighten(sample, clause, i);
        int own_score = score_of(sample, clause);
        if (!best || own_score < *score) {
            best = clause;
            *score = own_score;
        }
    }
    Term formula = best ? formula_of(sample, best) : NULL;
    arena_switch(outer);
    arena_free(scratch);
    return formula;
}
