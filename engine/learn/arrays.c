/* Quantified facts about arrays. For each claim about elements it finds the largest ranges, or pairs of ranges, over
 * which the examples bear the claim out: initialised, copied, bounded, partitioned and sorted parts. Only elements of
 * which the claim could have been false count as evidence. */
#include "engine/learn/elements.h"

enum { MAX_ROWS = 200, MAX_REGIONS = 40, REGIONS_PER_CLAIM = 3, MAX_PROPOSED = 48, LEAST_EVIDENCE = 14, SCRAMBLES = 3 };

/* Small numbers, large ones, and negative ones. */
static const int SCRAMBLE_STARTS[SCRAMBLES] = {0, 1 << 20, -(1 << 20)};

typedef struct {
    Analysis *analysis;
    int loop;
    const Examples *examples;
    RowList rows;
    int64_t *scrambled[SCRAMBLES]; /* random contents for the arrays, to see whether a claim could be false */
    SpanList spans;
    int proposed;
} Learning;

/* For each example and each first index, a mask of second indexes; just bit 0 for a claim about one index. */
typedef uint32_t *Cells;

typedef struct {
    Term claim;
    bool has_two;
    Cells failures, evidence;
} Survey;

typedef struct {
    const Span *first, *second;
    int weight;
} Region;

typedef LIST(Region) RegionList;

static uint32_t cells_in(Region region, const uint32_t *cells, int row, int index) {
    uint32_t seconds = region.second ? region.second->masks[row] : 1;
    return (region.first->masks[row] >> index & 1) ? cells[row * WINDOW + index] & seconds : 0;
}

static bool contains(const Learning *learning, const Survey *survey, Region outer, Region inner) {
    for (int r = 0; outer.weight >= inner.weight && r < learning->rows.count; r++) {
        for (uint32_t rest = inner.first->masks[r]; rest != 0; rest &= rest - 1) {
            int index = __builtin_ctz(rest);
            if (cells_in(inner, survey->evidence, r, index) & ~cells_in(outer, survey->evidence, r, index))
                return false;
        }
    }
    return outer.weight >= inner.weight;
}

static Term inside(const Span *span, Term index) {
    return term_and(term_le(span->low, index), term_lt(index, span->high));
}

static Term lemma_for(const Survey *survey, Region region) {
    Term p = term_bound(0);
    Term q = term_bound(1);
    Term range = region.second ? term_and(inside(region.first, p), inside(region.second, q)) : inside(region.first, p);
    return term_implies(range, survey->claim);
}

static int cost_of(Region region) {
    return term_size(region.first->low) + term_size(region.first->high) +
           (region.second ? term_size(region.second->low) + term_size(region.second->high) : 0);
}

/* Adds a region to `largest` unless one there covers it. A region whose lemma has already failed is skipped, or it
 * would hide the smaller ones inside it, which may hold. */
static void offer(Learning *learning, const Survey *survey, RegionList *largest, Region region) {
    for (int r = 0; r < learning->rows.count; r++) {
        for (uint32_t rest = region.first->masks[r]; rest != 0; rest &= rest - 1)
            region.weight += __builtin_popcount(cells_in(region, survey->evidence, r, __builtin_ctz(rest)));
    }
    if (region.weight < LEAST_EVIDENCE)
        return;
    EACH(known, *largest) {
        if (contains(learning, survey, *known, region) &&
            (known->weight > region.weight || cost_of(*known) <= cost_of(region)))
            return;
    }
    if (term_list_find(learning->analysis->loops[learning->loop].reserve, lemma_for(survey, region)) != NONE)
        return;
    int kept = 0;
    EACH(known, *largest) {
        if (!contains(learning, survey, region, *known))
            largest->at[kept++] = *known;
    }
    largest->count = kept;
    if (kept < MAX_REGIONS)
        PUSH(*largest, region);
}

/* A fact that the loop cannot change stays known without a lemma. So a lemma must name something that the loop writes,
 * and an array that it uses. */
static bool concerns_loop(const Learning *learning, Term lemma) {
    const Loop *loop = &learning->analysis->flow->loops.at[learning->loop];
    bool changes = false;
    bool is_used = false;
    TermList symbols = term_collect(lemma, TERM_SYMBOL);
    EACH(symbol, symbols) {
        changes |= (*symbol)->role == ROLE_VARIABLE && bits_has(loop->written, (*symbol)->variable);
        is_used |= (*symbol)->is_array && bits_has(loop->mentioned, (*symbol)->variable);
    }
    return changes && is_used;
}

static void propose_heaviest(Learning *learning, const Survey *survey, RegionList regions) {
    int limit = REGIONS_PER_CLAIM * (survey->has_two ? 2 : 1);
    for (int taken = 0; taken < limit && regions.count > 0 && learning->proposed < MAX_PROPOSED; taken++) {
        Region *heaviest = &regions.at[0];
        EACH(region, regions)
            heaviest = region->weight > heaviest->weight ? region : heaviest;
        Term lemma = lemma_for(survey, *heaviest);
        if (concerns_loop(learning, lemma))
            learning->proposed += lemma_propose(learning->analysis, learning->loop, lemma);
        *heaviest = regions.at[--regions.count];
    }
}

static void survey_cell(const Learning *learning, Survey *survey, int r, const int indexes[2]) {
    Row row = learning->rows.at[r];
    uint32_t bit = 1U << indexes[1];
    Wide holds;
    if (!examples_evaluate(learning->examples, row, survey->claim, indexes, &holds))
        return;
    survey->failures[r * WINDOW + indexes[0]] |= holds ? 0 : bit;
    for (int i = 0; holds && i < SCRAMBLES; i++) {
        row.elements = learning->scrambled[i];
        if (examples_evaluate(learning->examples, row, survey->claim, indexes, &holds) && !holds)
            survey->evidence[r * WINDOW + indexes[0]] |= bit;
    }
}

static Survey survey_of(const Learning *learning, Term claim) {
    int cell_count = learning->rows.count * WINDOW;
    Survey survey = {claim, term_contains(claim, term_bound(1)), NEW(uint32_t, cell_count), NEW(uint32_t, cell_count)};
    int size = term_collect(claim, TERM_SELECT).at[0]->count == 3 ? SQUARE : WINDOW;
    for (int r = 0; r < learning->rows.count; r++) {
        uint32_t used = 0;
        EACH(span, learning->spans)
            used |= span->masks[r];
        for (int cell = 0; cell < size * (survey.has_two ? size : 1); cell++) {
            int indexes[] = {cell % size, cell / size};
            if ((used >> indexes[0] & 1) && (!survey.has_two || (used >> indexes[1] & 1)))
                survey_cell(learning, &survey, r, indexes);
        }
    }
    return survey;
}

static void learn_claim(Learning *learning, Term claim) {
    Survey survey = survey_of(learning, claim);
    uint32_t *forbidden = NEW(uint32_t, learning->rows.count);
    RegionList largest = {0};
    EACH(first, learning->spans) {
        uint32_t any = 0;
        for (int r = 0; r < learning->rows.count && (survey.has_two || any == 0); r++) {
            forbidden[r] = 0;
            for (uint32_t rest = first->masks[r]; rest != 0; rest &= rest - 1)
                forbidden[r] |= survey.failures[r * WINDOW + __builtin_ctz(rest)];
            any |= forbidden[r];
        }
        if (!survey.has_two && any == 0)
            offer(learning, &survey, &largest, (Region){first, NULL, 0});
        for (int s = 0; survey.has_two && s < learning->spans.count; s++) {
            int r = 0;
            while (r < learning->rows.count && !(forbidden[r] & learning->spans.at[s].masks[r]))
                r++;
            if (r == learning->rows.count)
                offer(learning, &survey, &largest, (Region){first, &learning->spans.at[s], 0});
        }
    }
    propose_heaviest(learning, &survey, largest);
}

static void learn_claims(Analysis *analysis, int loop, bool only_goals) {
    const Examples *examples = examples_of_arrays(&analysis->loops[loop]);
    Learning learning = {analysis, loop, examples, .proposed = 0};
    int with_elements = 0;
    EACH(row, examples->rows)
        with_elements += row->elements != NULL;
    for (int r = 0, seen = 0; r < examples->rows.count; r++) {
        if (examples->rows.at[r].elements && seen++ % (with_elements / MAX_ROWS + 1) == 0)
            PUSH(learning.rows, examples->rows.at[r]);
    }
    if (learning.rows.count == 0)
        return;
    for (int i = 0; i < SCRAMBLES; i++) {
        learning.scrambled[i] = NEW(int64_t, examples->arrays.count * ELEMENTS_KEPT);
        for (int cell = 0; cell < examples->arrays.count * ELEMENTS_KEPT; cell++)
            learning.scrambled[i][cell] = SCRAMBLE_STARTS[i] + random_below(&analysis->random, 6);
    }
    learning.spans = spans_list(analysis, loop, learning.rows);
    TermList claims = element_predicates(analysis, loop, only_goals);
    EACH(claim, claims) {
        if (analysis_may_go_on(analysis))
            learn_claim(&learning, *claim);
    }
}

void learn_array_goals(Analysis *analysis, int loop) {
    learn_claims(analysis, loop, true);
}

void learn_arrays(Analysis *analysis, int loop) {
    learn_claims(analysis, loop, false);
}
