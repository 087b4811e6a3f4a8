/* The ranges of indexes that a quantified fact may be about: between any two boundaries, such as 0, a counter or its
 * limit. Ranges that no example tells apart count as one, the simplest. */
#include "engine/learn/elements.h"

enum { MAX_BOUNDARIES = 22 };

static bool link_index(Bits indexes, int x, int y) {
    if (x < 0 || y < 0 || bits_has(indexes, x) == bits_has(indexes, y))
        return false;
    bits_add(indexes, x);
    bits_add(indexes, y);
    return true;
}

/* The variables that are indexes, or are added to, copied to or compared with one. */
static Bits find_indexes(const Function *function) {
    Bits indexes = bits_new(function->variables.count);
    for (bool changed = true; changed;) {
        changed = false;
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                Op op = statement->op;
                const Operand *operands = statement->operands.at;
                for (int i = 0; i < statement->operands.count; i++) {
                    int operand = operands[i].variable;
                    if ((op == OP_LOAD || op == OP_STORE) && i > 0 && operand >= 0 && !bits_has(indexes, operand)) {
                        bits_add(indexes, operand);
                        changed = true;
                    }
                    if (op == OP_COPY || op == OP_ADD || op == OP_SUB || op == OP_DIV || op == OP_SHR)
                        changed |= link_index(indexes, statement->target, operand);
                }
                if (op >= OP_EQ && op <= OP_GE)
                    changed |= link_index(indexes, operands[0].variable, operands[1].variable);
            }
        }
    }
    return indexes;
}

typedef struct {
    const Analysis *analysis;
    const Examples *examples;
    Bits indexes;
    TermList boundaries;
} Finder;

static void add_boundary(Finder *finder, Term x) {
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->variable == NONE || !bits_has(finder->indexes, (*symbol)->variable) ||
            analysis_variable(finder->analysis, (*symbol)->variable)->type.is_pointer)
            return;
    }
    for (int offset = 0;
         offset <= 1 && finder->boundaries.count < MAX_BOUNDARIES && examples_cover(finder->examples, x); offset++)
        term_list_add_once(&finder->boundaries, term_offset(x, offset));
}

/* The value of a counter at which a comparison turns. */
static void add_limits(Finder *finder, int loop) {
    TermList comparisons = vocabulary_comparisons(finder->analysis, loop);
    EACH(comparison, comparisons) {
        Term sum = term_without_wraps((*comparison)->parts[0]);
        EACH(changing, finder->analysis->loops[loop].changing) {
            Wide sign = sum_coefficient_of(sum, changing->symbol);
            Term limit = term_combine(changing->symbol, -sign, sum);
            bool is_size = term_is_constant(limit) && limit->constant >= LEAST_SCALED && finder->examples->scaled;
            if (wide_abs(sign) == 1 && changing->is_counter && (sum_count(limit) > 1 || is_size))
                add_boundary(finder, sign < 0 ? term_offset(limit, -1) : limit);
        }
    }
}

static TermList list_boundaries(const Analysis *analysis, int loop) {
    const LoopFacts *facts = &analysis->loops[loop];
    Finder finder = {analysis, facts->examples, find_indexes(analysis->function), {0}};
    add_boundary(&finder, term_constant(0));
    EACH(changing, facts->changing)
        add_boundary(&finder, changing->symbol);
    EACH(steady, facts->steady) {
        if (flow_is_live(analysis->flow, analysis->flow->loops.at[loop].head, (*steady)->variable) ||
            term_list_find(facts->examples->active, *steady) != NONE)
            add_boundary(&finder, *steady);
    }
    for (int around = loop; around != NONE; around = analysis->flow->loops.at[around].parent) {
        if (analysis->loops[around].iteration)
            add_limits(&finder, around);
    }
    /* An inner loop's limit may be a boundary too: in bubble sort it stops at `n - i`, where the sorted part begins. */
    for (int inner = loop + 1; inner < analysis->flow->loops.count; inner++) {
        if (analysis->loops[inner].iteration && analysis->flow->loops.at[inner].parent == loop)
            add_limits(&finder, inner);
    }
    EACH(changing, facts->changing)
        add_boundary(&finder, analysis_symbol(analysis, ROLE_ENTRY, changing->variable));
    return finder.boundaries;
}

static uint32_t mask_of(Wide low, Wide high) {
    if (low >= high)
        return 0;
    uint32_t below = low < 0 ? 1U << WINDOW : 0; /* stands for every negative index */
    low = wide_min(wide_max(low, 0), WINDOW);
    high = wide_min(wide_max(high, 0), WINDOW);
    return below | ((1U << (int)high) - (1U << (int)low));
}

SpanList spans_list(const Analysis *analysis, int loop, RowList rows) {
    TermList boundaries = list_boundaries(analysis, loop);
    Wide *values = NEW(Wide, boundaries.count * rows.count);
    for (int cell = 0; cell < boundaries.count * rows.count; cell++)
        examples_evaluate(analysis->loops[loop].examples, rows.at[cell % rows.count], boundaries.at[cell / rows.count],
                          NULL, &values[cell]);
    SpanList spans = {0};
    for (int pair = 0; pair < boundaries.count * boundaries.count; pair++) {
        int low = pair / boundaries.count;
        int high = pair % boundaries.count;
        Span span = {boundaries.at[low], boundaries.at[high], NEW(uint32_t, rows.count)};
        uint32_t all = 0;
        for (int r = 0; r < rows.count; r++) {
            span.masks[r] = mask_of(values[low * rows.count + r], values[high * rows.count + r]);
            all |= span.masks[r];
        }
        bool is_new = all != 0 && all >> WINDOW == 0;
        EACH(known, spans)
            is_new = is_new && memcmp(known->masks, span.masks, sizeof *span.masks * (size_t)rows.count) != 0;
        if (is_new)
            PUSH(spans, span);
    }
    return spans;
}
