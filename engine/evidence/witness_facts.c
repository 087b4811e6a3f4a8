/* A witness's invariant is a C expression that is evaluated just before the loop's condition. So it must have no
 * undefined behaviour of its own: `x + y` may overflow though the program never adds them, and `i` may be
 * uninitialised. */
#include "engine/evidence/annotations.h"

static const double TWO_TO_63 = 0x1p63;
static const double TWO_TO_126 = 0x1p126;

/* A bound on every value met while the term is computed. Beyond any type when C cannot compute it safely. */
static double magnitude(Term x) {
    bool has_huge_literal = x->kind == TERM_SUM && wide_abs(x->constant) > INT64_MAX;
    double total = x->kind == TERM_PRODUCT ? 1 : x->kind == TERM_SUM ? (double)wide_abs(x->constant) : 0;
    for (int i = 0; i < x->count; i++) {
        double part = magnitude(x->parts[i]);
        if (x->kind == TERM_SUM) {
            has_huge_literal |= wide_abs(x->coefficients[i]) > INT64_MAX;
            total += part * (double)wide_abs(x->coefficients[i]);
        } else {
            total = x->kind == TERM_PRODUCT ? total * part : total > part ? total : part;
        }
    }
    if (has_huge_literal || x->kind == TERM_OPERATION || x->kind == TERM_SELECT)
        return TWO_TO_126;
    double own = term_is_condition(x) ? 0 : (double)wide_max(wide_abs(x->low), wide_abs(x->high));
    return total > own ? total : own;
}

/* Pointers are left out: C can compare and subtract them only within one object. */
static bool can_be_read(const Analysis *analysis, const Readable *readable, int loop, bool is_at_head, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role != ROLE_VARIABLE)
            return false;
        const Variable *variable = analysis_variable(analysis, (*symbol)->variable);
        int head = analysis->flow->loops.at[loop].head;
        if (variable->type.is_pointer || (!is_at_head && variable->base != NONE) ||
            !(variable->global || readable_has_value(readable, head, (*symbol)->variable)))
            return false;
    }
    return true;
}

static void add_in_c(const Analysis *analysis, int loop, Term formula, TextList *facts) {
    Language language = *analysis->language;
    if (!check_is_plain(analysis, formula)) {
        double largest = magnitude(formula);
        if (largest >= (language.widest > 64 ? TWO_TO_126 : TWO_TO_63))
            return;
        language.widened = largest < TWO_TO_63 ? "long long" : "__int128";
        language.spells_wraps = true;
    }
    annotation_add_fact(analysis, loop, &language, formula, facts);
}

static bool condition_has_effects(const Analysis *analysis, const Loop *loop, int condition_line) {
    const Function *function = analysis->function;
    for (int position = loop->first; position <= loop->last; position++) {
        const Block *block = &function->blocks.at[analysis->flow->order.at[position]];
        EACH(statement, block->code) {
            bool writes =
                statement->group != NONE || (statement->target != NONE && statement->origin != ORIGIN_UNINIT &&
                                             function->variables.at[statement->target].kind != VARIABLE_TEMPORARY);
            if (writes && block->frame == function->blocks.at[loop->head].frame &&
                statement->site.line >= condition_line)
                return true;
        }
    }
    return false;
}

static bool holds_in(Analysis *analysis, int loop, State state, int block, Term formula) {
    Term goal = graph_instantiate(analysis->graph, loop, state, formula);
    return teacher_confirms(analysis, question_at(analysis, state.path, block, goal));
}

/* A condition without effects leaves the state as it found it, whether it then leads back or out. */
static bool holds_before_condition(Analysis *analysis, int loop, int condition_line, Term formula) {
    const LoopNode *node = &analysis->graph->loops[loop];
    int last_block = analysis->flow->order.at[analysis->flow->loops.at[loop].last];
    if (node->back.path && !holds_in(analysis, loop, node->back, last_block, formula))
        return false;
    EACH(exit, node->exits) {
        StatementList code = analysis->function->blocks.at[exit->edge.from].code;
        int line = code.count > 0 ? code.at[code.count - 1].site.line : 0;
        bool leaves_from_body = line > 0 && line < condition_line;
        if (!leaves_from_body && !holds_in(analysis, loop, exit->state, exit->edge.from, formula))
            return false;
    }
    return true;
}

static Term one_step_earlier(Term x, void *context) {
    const LoopFacts *facts = context;
    EACH(changing, facts->changing) {
        if (changing->symbol == x && changing->has_constant_step)
            return term_offset(x, -changing->step);
    }
    return NULL;
}

/* A `do` loop's lemma holds before the body. After it, `i < n || i == 0` has become `i <= n || i == 1`. */
TextList witness_facts(Analysis *analysis, int loop, const SourceLoop *source) {
    TextList facts = {0};
    bool is_at_head = source->condition_line == 0;
    if (!is_at_head && condition_has_effects(analysis, &analysis->flow->loops.at[loop], source->condition_line))
        return facts;
    const Readable *readable = readable_find(analysis->flow);
    EACH(lemma, analysis->loops[loop].lemmas) {
        if (!can_be_read(analysis, readable, loop, is_at_head, lemma->formula))
            continue;
        Term formula = lemma->formula;
        Term stepped = term_rewrite(formula, one_step_earlier, &analysis->loops[loop]);
        if (!is_at_head && holds_before_condition(analysis, loop, source->condition_line, stepped))
            formula = stepped;
        else if (!is_at_head && !holds_before_condition(analysis, loop, source->condition_line, formula))
            continue;
        add_in_c(analysis, loop, formula, &facts);
    }
    return facts;
}
