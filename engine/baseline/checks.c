/* Compiles in the accepted facts that are no longer proved, as far as a check may read what they name. A fact about one
 * iteration saves its values at the loop's head, and is tested on the edges that go round or leave. */
#include "engine/baseline/checks.h"

enum { MOST_CHECKS_PER_LOOP = 4, MOST_POINTS = 8 };

typedef struct {
    Subject *subject;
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
        const Block *blocks = checker->subject->function->blocks.at;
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

static void add_values(const Analysis *analysis, Term formula, FactKind kind, json_object *values) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        bool is_saved = (*symbol)->role == ROLE_ENTRY;
        const char *name = arena_format("{%d}", (*symbol)->variable);
        if (is_saved == (kind == FACT_INVARIANT))
            name = arena_format("%s(%s)", is_saved ? "\\entry" : later_word(kind), name);
        json_object *value = expression_of_value(analysis, name, *symbol);
        if (value)
            json_object_array_add(values, value);
    }
}

static bool add_check(const Checker *checker, int loop, Fact fact, json_object *list) {
    Analysis *analysis = checker->subject->analysis;
    const Loop *shape = &analysis->flow->loops.at[loop];
    Term formula = fact_read(checker->subject, loop, loop, fact.text);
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
    if (points.count == 0 || points.count > MOST_POINTS || !expression_exists(analysis, formula) ||
        !may_read(checker, points, formula, ROLE_VARIABLE) || !may_read(checker, entries, formula, ROLE_ENTRY))
        return false;
    json_object *json = json_append_object(list);
    json_set_text(json, "text", fact.kind == FACT_INVARIANT ? fact.text : fact_line(&fact));
    json_set_text(json, "grade", "baseline");
    json_object_object_add(json, "points", edges_json(points));
    json_object_object_add(json, "entries", edges_json(entries));
    json_object_object_add(json, "expr", expression_of_formula(analysis, formula));
    add_values(analysis, formula, fact.kind, json_set_array(json, "values"));
    return true;
}

static bool wants_check(Fact fact, json_object *verdict, FactStatus status) {
    return fact.kind <= FACT_EXIT && !json_flag(verdict, "guess") && verdict_status(verdict) == status;
}

static void add_loop_checks(const Checker *checker, int loop, FactList facts, json_object *verdicts,
                            json_object *list) {
    const Flow *flow = checker->subject->analysis->flow;
    const Block *head = &flow->function->blocks.at[flow->loops.at[loop].head];
    int added = 0;
    for (FactStatus status = FACT_BROKEN; status <= FACT_UNPROVED && head->frame == 0; status++) {
        for (int i = 0; i < facts.count && added < MOST_CHECKS_PER_LOOP; i++) {
            json_object *verdict = json_item(verdicts, i);
            Fact today = verdict_fact(verdict, facts.at[i].kind);
            if (wants_check(today, verdict, status) && json_int(json_field(verdict, "head"), NONE) == head->site.block)
                added += add_check(checker, loop, today, list);
        }
    }
}

void baseline_add_checks(Driver *driver, const Outcome *outcome, FactList facts, json_object *verdicts) {
    bool has_work = false;
    for (int i = 0; i < facts.count; i++) {
        json_object *verdict = json_item(verdicts, i);
        has_work |= wants_check(facts.at[i], verdict, FACT_BROKEN) || wants_check(facts.at[i], verdict, FACT_UNPROVED);
    }
    if (!has_work)
        return;
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Checker checker = {.subject = subject_open(outcome->function, driver->solver)};
    const Flow *flow = checker.subject->analysis->flow;
    checker.chooser = (Chooser){.readable = readable_find(flow), .secrets = flow_find_secrets(outcome->function)};
    json_object *loops = json_field(outcome->json, "loops");
    for (int loop = 0; loop < flow->loops.count && loop < json_count(loops); loop++)
        add_loop_checks(&checker, loop, facts, verdicts, json_field(json_item(loops, loop), "facts"));
    subject_close(checker.subject);
    arena_switch(outer);
    arena_free(arena);
}
