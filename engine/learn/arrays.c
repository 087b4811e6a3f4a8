/* Quantified facts about arrays. For each guess about one element it finds the largest ranges, or rectangles, over
 * which the examples bear it out: initialised, copied and bounded parts. Sorted and partitioned parts are found
 * likewise. */
#include "engine/learn/elements.h"

enum { MAX_ROWS = 300, MAX_RANGES_PER_FACT = 4, MAX_PROPOSED = 70 };

typedef struct {
    Analysis *analysis;
    int loop;
    const Examples *examples;
    RowList rows;
    SpanList spans;
    int proposed;
} Learning;

/* A range, or a pair of them, over which a fact holds. */
typedef struct {
    const Span *first, *second;
} Region;

typedef LIST(Region) RegionList;

static uint32_t mask_of(Wide low, Wide high) {
    if (low >= high)
        return 0;
    uint32_t below = low < 0 ? 1U << WINDOW : 0; /* stands for every negative index */
    low = wide_min(wide_max(low, 0), WINDOW);
    high = wide_min(wide_max(high, 0), WINDOW);
    return below | ((1U << (int)high) - (1U << (int)low));
}

static bool same_masks(const Learning *learning, const uint32_t *x, const uint32_t *y) {
    return memcmp(x, y, sizeof *x * (size_t)learning->rows.count) == 0;
}

static void list_spans(Learning *learning) {
    TermList boundaries = element_boundaries(learning->analysis, learning->loop);
    int count = learning->rows.count;
    Wide *values = NEW(Wide, boundaries.count * count);
    for (int cell = 0; cell < boundaries.count * count; cell++)
        examples_evaluate(learning->examples, learning->rows.at[cell % count], boundaries.at[cell / count], NULL,
                          &values[cell]);
    for (int pair = 0; pair < boundaries.count * boundaries.count; pair++) {
        int low = pair % boundaries.count;
        int high = pair / boundaries.count;
        Span span = {boundaries.at[low], boundaries.at[high], NEW(uint32_t, count)};
        uint32_t all = 0;
        for (int r = 0; r < count; r++)
            all |= span.masks[r] = mask_of(values[low * count + r], values[high * count + r]);
        bool is_new = all != 0 && all >> WINDOW == 0;
        EACH(known, learning->spans)
            is_new = is_new && !same_masks(learning, known->masks, span.masks);
        if (is_new)
            PUSH(learning->spans, span);
    }
}

static Term inside(const Span *span, Term index) {
    return term_and(term_le(span->low, index), term_lt(index, span->high));
}

static bool contains(const Learning *learning, Region outer, Region inner) {
    for (int r = 0; r < learning->rows.count; r++) {
        bool is_empty = inner.first->masks[r] == 0 || (inner.second && inner.second->masks[r] == 0);
        if (!is_empty && ((inner.first->masks[r] & ~outer.first->masks[r]) ||
                          (inner.second && (inner.second->masks[r] & ~outer.second->masks[r]))))
            return false;
    }
    return true;
}

static Term lemma_for(Region region, Term claim) {
    Term range = inside(region.first, term_bound(0));
    if (region.second)
        range = term_and(range, inside(region.second, term_bound(1)));
    return term_implies(range, claim);
}

/* A region whose lemma has failed before is passed over, which lets the smaller ones inside it through. */
static void offer(Learning *learning, RegionList *largest, Region region, Term claim) {
    EACH(known, *largest) {
        if (contains(learning, *known, region))
            return;
    }
    if (term_list_find(learning->analysis->loops[learning->loop].reserve, lemma_for(region, claim)) != NONE)
        return;
    int kept = 0;
    EACH(known, *largest) {
        if (!contains(learning, region, *known))
            largest->at[kept++] = *known;
    }
    largest->count = kept;
    PUSH(*largest, region);
}

static int weight_of(const Learning *learning, Region region) {
    int weight = 0;
    for (int r = 0; r < learning->rows.count; r++)
        weight += __builtin_popcount(region.first->masks[r]) *
                  (region.second ? __builtin_popcount(region.second->masks[r]) : 1);
    return weight;
}

static bool concerns_loop(const Learning *learning, Term lemma) {
    TermList symbols = term_collect(lemma, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role == ROLE_VARIABLE &&
            bits_has(learning->analysis->flow->loops.at[learning->loop].written, (*symbol)->variable))
            return true;
    }
    return false;
}

static void propose_heaviest(Learning *learning, RegionList regions, Term claim) {
    for (int taken = 0; taken < MAX_RANGES_PER_FACT && regions.count > 0 && learning->proposed < MAX_PROPOSED;
         taken++) {
        Region *heaviest = &regions.at[0];
        EACH(region, regions)
            heaviest = weight_of(learning, *region) > weight_of(learning, *heaviest) ? region : heaviest;
        Term lemma = lemma_for(*heaviest, claim);
        /* What holds of an element or two in a few examples is likely chance. */
        if (concerns_loop(learning, lemma) && weight_of(learning, *heaviest) * 8 > learning->rows.count)
            learning->proposed += lemma_propose(learning->analysis, learning->loop, lemma);
        *heaviest = regions.at[--regions.count];
    }
}

/* For each example and each first index, the second indexes (or just bit 0) at which the claim is false. */
static uint32_t *failures_of(const Learning *learning, Term claim, int firsts, int seconds) {
    uint32_t *failures = NEW(uint32_t, learning->rows.count * WINDOW);
    for (int r = 0; r < learning->rows.count; r++) {
        for (int cell = 0; cell < firsts * seconds; cell++) {
            int indexes[] = {cell / seconds, cell % seconds};
            Wide holds;
            bool is_known = examples_evaluate(learning->examples, learning->rows.at[r], claim, indexes, &holds);
            if (is_known ? !holds : cell == 0)
                failures[r * WINDOW + indexes[0]] |= 1U << indexes[1];
        }
    }
    return failures;
}

static void learn_claim(Learning *learning, Term claim, int size) {
    bool has_two = term_contains(claim, term_bound(1));
    uint32_t *failures = failures_of(learning, claim, size, has_two ? size : 1);
    uint32_t *forbidden = NEW(uint32_t, learning->rows.count);
    RegionList largest = {0};
    EACH(first, learning->spans) {
        uint32_t any = 0;
        for (int r = 0; r < learning->rows.count && (has_two || any == 0); r++) {
            forbidden[r] = 0;
            for (uint32_t rest = first->masks[r]; rest != 0; rest &= rest - 1)
                forbidden[r] |= failures[r * WINDOW + __builtin_ctz(rest)];
            any |= forbidden[r];
        }
        if (!has_two && any == 0)
            offer(learning, &largest, (Region){first, NULL}, claim);
        for (int s = 0; has_two && s < learning->spans.count; s++) {
            const Span *second = &learning->spans.at[s];
            bool is_met = false;
            int r = 0;
            for (; r < learning->rows.count && !(forbidden[r] & second->masks[r]); r++)
                is_met |= first->masks[r] && second->masks[r];
            if (r == learning->rows.count && is_met)
                offer(learning, &largest, (Region){first, second}, claim);
        }
    }
    propose_heaviest(learning, largest, claim);
}

/* `a[p] <= a[p + 1]` is hard to use in a proof; `p < q ==> a[p] <= a[q]` is not, and it covers partitions too. */
static Term as_order(Term predicate) {
    Term side = term_inequality_side(predicate);
    if (!side || sum_count(side) != 2 || sum_coefficient(side, 0) != -sum_coefficient(side, 1))
        return NULL;
    Term smaller = sum_part(side, sum_coefficient(side, 0) < 0);
    Term larger = sum_part(side, sum_coefficient(side, 0) > 0);
    if (smaller->kind != TERM_SELECT || larger->kind != TERM_SELECT || smaller->count != 2 ||
        smaller->parts[0] != larger->parts[0])
        return NULL;
    Term gap = term_subtract(larger->parts[1], smaller->parts[1]);
    if (!term_is_constant(gap) || wide_abs(gap->constant) != 1 || sum_constant(side) < 0)
        return NULL;
    Term p = term_bound(0);
    Term q = term_bound(1);
    Term earlier = term_select(smaller->parts[0], 1, &p);
    Term later = term_select(smaller->parts[0], 1, &q);
    Term order = gap->constant > 0 ? term_le(term_offset(earlier, sum_constant(side)), later)
                                   : term_le(term_offset(later, sum_constant(side)), earlier);
    return term_implies(term_lt(p, q), order);
}

void learn_arrays(Analysis *analysis, int loop) {
    Learning learning = {analysis, loop, analysis->loops[loop].examples, .proposed = 0};
    int with_elements = 0;
    EACH(row, learning.examples->rows)
        with_elements += row->elements != NULL;
    for (int r = 0, seen = 0; r < learning.examples->rows.count; r++) {
        if (learning.examples->rows.at[r].elements && seen++ % (with_elements / MAX_ROWS + 1) == 0)
            PUSH(learning.rows, learning.examples->rows.at[r]);
    }
    if (learning.rows.count == 0)
        return;
    list_spans(&learning);
    TermList predicates = element_predicates(analysis, loop);
    TermList claims = {0};
    EACH(predicate, predicates)
        term_list_add_once(&claims, as_order(*predicate) ? as_order(*predicate) : *predicate);
    EACH(claim, claims) {
        TermList elements = term_collect(*claim, TERM_SELECT);
        if (analysis_may_go_on(analysis))
            learn_claim(&learning, *claim, elements.at[0]->count == 3 ? SQUARE : WINDOW);
    }
}
