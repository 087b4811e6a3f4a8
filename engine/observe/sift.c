/* Lets the prover explain what it can. A fact that is proved needs no check, and neither does one that follows from
 * the observed preconditions or from its neighbours. */
#include "engine/observe/subject.h"

#include "engine/teach/points.h"

typedef struct {
    const Subject *subject;
    Term preconditions;
    SiftCounts *counts;
} Sifter;

static Term at_the_point(Term x, void *analysis) {
    return x->role == ROLE_VARIABLE ? analysis_symbol(analysis, ROLE_NEXT, x->variable) : NULL;
}

static PointList points_of(const Watch *watch) {
    const Graph *graph = watch->subject->analysis->graph;
    PointList points = {0};
    if (watch->loop != NONE)
        PUSH(points, ((Point){graph, watch->loop, graph->loops[watch->loop].head, .block = watch->points.at[0].to}));
    for (int i = 0; watch->loop == NONE && i < graph->returns.count; i++)
        PUSH(points, ((Point){graph, NONE, graph->returns.at[i].state, .block = graph->returns.at[i].edge.from}));
    return points;
}

/* The preconditions that still hold in the body, because nothing changes what they name. */
static Term lasting(const Sifter *sifter) {
    TermList all = term_members(TERM_AND, sifter->preconditions);
    TermList kept = {0};
    EACH(precondition, all) {
        TermList symbols = term_collect(*precondition, TERM_SYMBOL);
        bool lasts = true;
        EACH(symbol, symbols) {
            lasts &= analysis_variable(sifter->subject->analysis, (*symbol)->variable)->kind == VARIABLE_PARAMETER &&
                     sifter->subject->assignments[(*symbol)->variable] == 0;
        }
        if (lasts)
            PUSH(kept, *precondition);
    }
    return term_junction(TERM_AND, kept);
}

static bool is_proved(const Sifter *sifter, const Watch *watch, Term formula, bool assumes_preconditions) {
    Analysis *analysis = sifter->subject->analysis;
    if (watch->kind == FACT_REQUIRES)
        return teacher_implies(analysis, (TermList){0}, formula);
    if (watch->kind == FACT_RETURN)
        formula = term_rewrite(formula, at_the_point, analysis);
    if (assumes_preconditions)
        formula = term_implies(watch->kind == FACT_RETURN ? sifter->preconditions : lasting(sifter), formula);
    bool holds = true;
    points_prove(analysis, points_of(watch), (TermList){&formula, 1, 1}, &holds);
    return holds;
}

static void remove_at(TermList *list, int place) {
    for (list->count--; place < list->count; place++)
        list->at[place] = list->at[place + 1];
}

/* The later proposals are the less plain ones, so they go first. */
static void sift_watch(const Sifter *sifter, const Watch *watch, Candidates *candidates) {
    TermList *proposed = &candidates->proposed;
    for (int i = proposed->count - 1; watch->kind != FACT_REQUIRES && i >= 0; i--) {
        if (is_proved(sifter, watch, proposed->at[i], false)) {
            remove_at(proposed, i);
            sifter->counts->proved++;
        }
    }
    for (int i = proposed->count - 1; i >= 0; i--) {
        Term others = term_junction(TERM_AND, candidates->settled);
        for (int j = 0; j < proposed->count; j++)
            others = j == i ? others : term_and(others, proposed->at[j]);
        if (is_proved(sifter, watch, term_implies(others, proposed->at[i]), true)) {
            remove_at(proposed, i);
            sifter->counts->implied++;
        }
    }
}

/* A fact about a loop is proved by induction, as a lemma. So is the same fact with the preconditions for a premise. */
static void prove_lemmas(const Sifter *sifter, const Candidates *by_watch) {
    const Subject *subject = sifter->subject;
    bool has_work = false;
    for (int i = 0; i < subject->watches.count; i++) {
        const Watch *watch = &subject->watches.at[i];
        has_work |= watch->kind != FACT_REQUIRES && by_watch[i].proposed.count > 0;
        if (watch->loop == NONE || !subject->analysis->loops[watch->loop].iteration)
            continue;
        EACH(fact, by_watch[i].proposed) {
            lemma_propose(subject->analysis, watch->loop, *fact);
            lemma_propose(subject->analysis, watch->loop, term_implies(lasting(sifter), *fact));
        }
    }
    if (has_work && subject->analysis->flow->loops.count > 0)
        analysis_search(subject->analysis);
}

void facts_sift(const Subject *subject, Candidates *by_watch, SiftCounts *counts) {
    Sifter sifter = {subject, term_truth(true), counts};
    Candidates *at_entry = &by_watch[0];
    sift_watch(&sifter, &subject->watches.at[0], at_entry);
    sifter.preconditions =
        term_and(term_junction(TERM_AND, at_entry->settled), term_junction(TERM_AND, at_entry->proposed));
    prove_lemmas(&sifter, by_watch);
    for (int i = 1; i < subject->watches.count; i++) {
        subject->analysis->budget.questions_left = BASE_QUESTIONS;
        sift_watch(&sifter, &subject->watches.at[i], &by_watch[i]);
    }
}
