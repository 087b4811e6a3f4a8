/* Compiles in the accepted facts that are no longer proved, as far as a check may read what they name. A fact about one
 * iteration saves its values at the loop's head, and is tested on the edges that go round or leave. */
#include "engine/baseline/checks.h"

enum { MOST_CHECKS_PER_LOOP = 4, MOST_POINTS = 8 };

typedef struct {
    Procedure *procedure;
    Chooser chooser;
} Checker;

/* In a plan, `entry` is what was saved and a plain variable is its value at the check. */
static Term as_saved_or_current(Term x, void *analysis) {
    if (x->role != ROLE_VARIABLE && x->role != ROLE_NEXT)
        return NULL;
    return analysis_symbol(analysis, x->role == ROLE_NEXT ? ROLE_VARIABLE : ROLE_ENTRY, x->variable);
}

static EdgeList points_for(const Flow *flow, int number, FactKind kind) {
    const Loop *loop = &flow->loops.at[number];
    EdgeList points = {0};
    if (kind == FACT_EXIT)
        return loop->exits;
    if (kind == FACT_INVARIANT)
        PUSH(points, ((Edge){NONE, loop->head}));
    EACH(before, flow->predecessors[loop->head]) {
        if (kind != FACT_INVARIANT && loop_contains(flow, loop, *before))
            PUSH(points, ((Edge){*before, loop->head}));
    }
    return points;
}

static bool may_read(const Checker *checker, EdgeList points, Term formula, Role role) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(point, points) {
        const Block *blocks = checker->procedure->function->blocks.at;
        if ((point->from != NONE && blocks[point->from].frame != 0) || blocks[point->to].frame != 0)
            return false;
        EACH(symbol, symbols) {
            int variable = (*symbol)->variable;
            if ((*symbol)->role == role && (bits_has(checker->chooser.secrets, variable) ||
                                            !readable_at(checker->chooser.readable, *point, variable)))
                return false;
        }
    }
    return true;
}

static PrintedValueList values_of(const Analysis *analysis, Term formula, FactKind kind) {
    PrintedValueList values = {0};
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        bool is_saved = (*symbol)->role == ROLE_ENTRY;
        const char *name = arena_format("{%d}", (*symbol)->variable);
        if (is_saved == (kind == FACT_INVARIANT))
            name = arena_format("%s(%s)", is_saved ? "\\entry" : later_word(kind), name);
        printed_value_add(&values, analysis, name, *symbol);
    }
    return values;
}

static bool add_check(const Checker *checker, int loop, FactLine fact, OutcomeFactList *facts) {
    Analysis *analysis = checker->procedure->analysis;
    const Loop *shape = &analysis->flow->loops.at[loop];
    Term formula = fact_read(checker->procedure, loop, loop, fact.text);
    if (!formula || term_has_role(formula, ROLE_RESULT) || term_has_role(formula, ROLE_BOUND))
        return false;
    EdgeList entries = shape->entries;
    if (fact.kind != FACT_INVARIANT) {
        bool has_place = analysis->language->checks_on_edges || fact.kind != FACT_EXIT;
        if (!has_place || shape->irreducible || term_has_role(formula, ROLE_ENTRY))
            return false;
        formula = term_rewrite(formula, as_saved_or_current, analysis);
        entries = points_for(analysis->flow, loop, FACT_INVARIANT);
    }
    EdgeList points = points_for(analysis->flow, loop, fact.kind);
    if (points.count == 0 || points.count > MOST_POINTS || !expression_of_formula(analysis, formula) ||
        !may_read(checker, points, formula, ROLE_VARIABLE) || !may_read(checker, entries, formula, ROLE_ENTRY))
        return false;
    PUSH(*facts, ((OutcomeFact){.text = fact.kind == FACT_INVARIANT ? fact.text : fact_line_text(&fact),
                                .grade = GRADE_BASELINE,
                                .points = points,
                                .entries = entries,
                                .condition = expression_of_formula(analysis, formula),
                                .values = values_of(analysis, formula, fact.kind)}));
    return true;
}

static bool wants_check(const Judgement *judgement, FactStatus status) {
    return judgement->fact.kind <= FACT_EXIT && !judgement->is_guess && judgement->status == status;
}

static void add_loop_checks(const Checker *checker, int loop, JudgementList judgements, OutcomeFactList *facts) {
    const Flow *flow = checker->procedure->analysis->flow;
    const Block *head = &flow->function->blocks.at[flow->loops.at[loop].head];
    int added = 0;
    for (FactStatus status = FACT_BROKEN; status <= FACT_UNPROVED && head->frame == 0; status++) {
        EACH(judgement, judgements) {
            if (added < MOST_CHECKS_PER_LOOP && wants_check(judgement, status) && judgement->head == head->site.block)
                added += add_check(checker, loop, judgement->fact, facts);
        }
    }
}

void baseline_add_checks(Driver *driver, Outcome *outcome, JudgementList judgements) {
    bool has_work = false;
    EACH(judgement, judgements)
        has_work |= wants_check(judgement, FACT_BROKEN) || wants_check(judgement, FACT_UNPROVED);
    if (!has_work)
        return;
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Checker checker = {.procedure = procedure_open(outcome->function, driver->solver)};
    const Flow *flow = checker.procedure->analysis->flow;
    checker.chooser = (Chooser){.readable = readable_find(flow), .secrets = flow_find_secrets(outcome->function)};
    for (int loop = 0; loop < flow->loops.count && loop < outcome->loops.count; loop++)
        add_loop_checks(&checker, loop, judgements, &outcome->loops.at[loop].facts);
    *outcome = outcome_copy(*outcome, outer);
    procedure_close(checker.procedure);
    arena_switch(outer);
    arena_free(arena);
}
