/* Revises one function's observed facts. A run of a few tests sees less than the runs before it did, and a person may
 * have deleted or loosened a fact. So a place that has facts gets no more until its function changes, and a fact is
 * never made stronger. */
#include "engine/observe/revise.h"

#include "engine/baseline/procedure/procedure.h"
#include "engine/observe/evidence.h"

#include <string.h>

typedef struct {
    Revision *revision;
    const Subject *subject;
    bool is_same_code;
    NameList *notices;
} Reviser;

bool subject_was_reached(Revision *revision, const Subject *subject) {
    bool was_reached = false;
    EACH(watch, subject->watches) {
        tallies_use(&revision->all, probe_of_values(watch));
        was_reached |= tallies_use(&revision->fresh, probe_of_values(watch)) != NULL;
        EACH(fact, watch->written)
            was_reached |= tallies_use(&revision->fresh, probe_of_fact(watch, fact)) != NULL;
    }
    return was_reached;
}

static void note(const Reviser *reviser, const char *event, const FactLine *fact) {
    PUSH(*reviser->notices, section_notice(reviser->subject->section, event, fact_line_text(fact)));
}

static void drop(const Reviser *reviser, const char *cause, const FactLine *fact) {
    note(reviser, arena_format("dropped, %s", cause), fact);
    reviser->revision->dropped++;
}

/* `learn` writes only what can be checked. So while the code is the same, any other fact is a person's, and stays. */
static bool stays_unchecked(const Reviser *reviser, const FactLine *fact) {
    if (reviser->is_same_code)
        note(reviser, "stays, though it cannot be checked there", fact);
    else
        drop(reviser, "it no longer fits the code", fact);
    return reviser->is_same_code;
}

static Term weaker_than(Term old, TermList proposed) {
    EACH(fact, proposed) {
        if (*fact != old && (term_subsumes(old, *fact) || term_or(term_not(old), *fact)->kind == TERM_TRUE))
            return *fact;
    }
    return NULL;
}

/* The old facts that go on, and their formulas. `evidence` is NULL when the probe was never visited. */
static FactLineList revise_written(const Reviser *reviser, const Watch *watch, const Evidence *evidence,
                                   Candidates *candidates) {
    FactLineList kept = {0};
    EACH(fact, watch->written) {
        Term formula = watch_read(watch, fact->text);
        if (!formula || !watch_check(watch, formula).condition) {
            if (stays_unchecked(reviser, fact))
                PUSH(kept, *fact);
            continue;
        }
        FactLine revised = *fact;
        /* A fact with no line was just learnt from another compilation of the function, so it had no probe. */
        bool has_failed = fact->line == 0 ? evidence && evidence_refutes(evidence, formula)
                                          : tallies_use(&reviser->revision->fresh, probe_of_fact(watch, fact)) != NULL;
        formula = has_failed ? weaker_than(formula, candidates->proposed) : formula;
        if (has_failed && formula)
            revised.text = watch_print(watch, formula);
        if (has_failed && fact->line == 0) {
            reviser->revision->added -= !formula;
        } else if (has_failed && formula) {
            note(reviser, arena_format("weakened to %s", revised.text), fact);
            reviser->revision->weakened++;
        } else if (has_failed) {
            drop(reviser, "a run broke it", fact);
        }
        if (formula && (!has_failed || term_list_find(candidates->settled, formula) == NONE)) {
            PUSH(kept, revised);
            PUSH(candidates->settled, formula);
        }
    }
    return kept;
}

static TermList without_stronger(TermList proposed, TermList settled) {
    TermList left = {0};
    EACH(fact, proposed) {
        bool is_stronger = false;
        EACH(old, settled)
            is_stronger |= term_subsumes(*fact, *old);
        if (!is_stronger)
            PUSH(left, *fact);
    }
    return left;
}

/* A probe that passes over visits can miss what the check of the same fact has caught. */
static TermList without_failed(const Revision *revision, const Watch *watch, TermList proposed) {
    TermList left = {0};
    EACH(fact, proposed) {
        if (!tallies_use(&revision->all, probe_of_fact(watch, &(FactLine){.text = watch_print(watch, *fact)})))
            PUSH(left, *fact);
    }
    return left;
}

static Section empty_section(const Subject *subject) {
    Section section = {subject->file, subject->function->symbol, subject->shape, .variant = "", .is_observed = true};
    section.line = subject->section ? subject->section->line : 0;
    const Flow *flow = subject->source_flow;
    IntList order = loops_in_source_order(flow);
    section.loops.at = NEW(LoopSection, order.count);
    section.loops.count = section.loops.capacity = order.count;
    for (int place = 0; place < order.count; place++) {
        int loop = order.at[place];
        section.loops.at[place] = (LoopSection){loop_shape(flow, loop), loop_depth(flow, loop), loop_tests(flow, loop),
                                                .line = subject->loop_lines[place]};
    }
    return section;
}

/* A fact about a loop that has no watch has no place to stay in either. */
static void keep_homeless(const Reviser *reviser, Section *section) {
    EACH(fact, reviser->subject->homeless) {
        if (fact->kind == FACT_INVARIANT)
            drop(reviser, "its loop is not found", fact);
        else if (stays_unchecked(reviser, fact))
            PUSH(section->facts, *fact);
    }
}

Section section_revise(Revision *revision, const Subject *subject, const Beliefs *beliefs, bool may_add,
                       NameList *notices) {
    bool is_same_code = subject->section && strcmp(subject->section->shape, subject->shape) == 0;
    Reviser reviser = {revision, subject, is_same_code || !may_add, notices};
    Candidates *candidates = NEW(Candidates, subject->watches.count);
    FactLineList *kept = NEW(FactLineList, subject->watches.count);
    for (int i = 0; i < subject->watches.count; i++) {
        const Watch *watch = &subject->watches.at[i];
        const Tally *tally = tallies_use(&revision->all, probe_of_values(watch));
        Evidence evidence = tally ? evidence_of(watch, tally) : (Evidence){0};
        candidates[i].proposed =
            tally ? without_failed(revision, watch, facts_propose(&evidence, beliefs)) : (TermList){0};
        kept[i] = revise_written(&reviser, watch, tally ? &evidence : NULL, &candidates[i]);
        bool is_open = may_add && (!is_same_code || watch->written.count == 0);
        candidates[i].proposed =
            is_open ? without_stronger(candidates[i].proposed, candidates[i].settled) : (TermList){0};
    }
    facts_sift(subject, candidates, &revision->sifted);

    Section section = empty_section(subject);
    for (int i = 0; i < subject->watches.count; i++) {
        const Watch *watch = &subject->watches.at[i];
        FactLineList *facts = watch->place == NONE ? &section.facts : &section.loops.at[watch->place].facts;
        EACH(fact, kept[i])
            PUSH(*facts, *fact);
        EACH(fact, candidates[i].proposed)
            PUSH(*facts, ((FactLine){watch->kind, "", .text = watch_print(watch, *fact)}));
        const Tally *tally = tallies_use(&revision->all, probe_of_values(watch));
        revision->added += candidates[i].proposed.count;
        revision->sampled += tally && tally->is_thinned ? candidates[i].proposed.count : 0;
    }
    keep_homeless(&reviser, &section);
    if (section_facts(&section).count == section.facts.count)
        section.loops.count = 0;
    return section;
}
