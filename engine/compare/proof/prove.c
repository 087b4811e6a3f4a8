/* What must hold of the two traces: their loops run in step, they end in the same world with the same result, and the
 * new version is defined wherever the old one is. */
#include "engine/compare/proof/symbolic.h"

#include <string.h>

/* Each proof gets less as the comparison spends more, so that a large commit does not take minutes. */
enum { MOST_TERMS = 6000, FEWEST_TERMS = 600, TERMS_TO_HALVE = 12000 };
enum { MOST_ROUNDS = 10, MOST_WITNESSES = 12, MOST_TESTS = 3 };

static Term if_and_only_if(Term x, Term y) {
    return x == y ? term_truth(true) : term_and(term_implies(x, y), term_implies(y, x));
}

/* That both come to their moments in the same cases, having done the same. */
static Term agree(Moment old, Moment new) {
    Term reach = moment_reach(old);
    Term both = if_and_only_if(reach, moment_reach(new));
    if (!old.path || !new.path)
        return both;
    Term are_equal =
        term_and(term_eq(old.world, new.world), term_eq(memory_token(old.memory), memory_token(new.memory)));
    return term_and(both, term_implies(reach, are_equal));
}

/* A run that has come to a loop's head is alive there, which the facts from then on need. It is only on the way to a
 * head that a call which never returns must be shown to be made by both. `next` is that loop, or NULL. */
static bool follows_after_loops(Proof *proof, Term goal, const Cycle *next) {
    TermList alive = {0};
    for (int i = 0; i < proof->old.cycles.count && proof->old.cycles.at[i] != next; i++) {
        const Cycle *cycle = proof->old.cycles.at[i];
        if (!term_is_constant(cycle->head.is_alive))
            PUSH(alive, term_implies(moment_reach(cycle->entry), term_nonzero(cycle->head.is_alive)));
    }
    return follows(proof, goal, proof->old.facts.count, alive);
}

static const char *doubt_about_loops(Proof *proof, const Trace *new) {
    if (new->cycles.count != proof->old.cycles.count)
        return "a loop has no counterpart in the new version";
    EACH(cycle, new->cycles) {
        proof->may_have_hoisted =
            !follows_after_loops(proof, agree((*cycle)->partner->entry, (*cycle)->entry), (*cycle)->partner);
        if (proof->may_have_hoisted)
            return "the two may do different things before a loop";
        if (!follows_after_loops(proof, agree((*cycle)->partner->back, (*cycle)->back), NULL))
            return "their loops may not run in step";
    }
    return NULL;
}

static const char *doubt_about_ends(Proof *proof, const Trace *new) {
    Moment ends[SIDES] = {moments_join(proof->old.exits, NULL, NONE), moments_join(new->exits, NULL, NONE)};
    Term goal = agree(ends[OLD], ends[NEW]);
    if (ends[OLD].path && ends[NEW].path)
        goal = term_and(goal, term_implies(moment_reach(ends[OLD]), term_eq(ends[OLD].values[0], ends[NEW].values[0])));
    return follows_after_loops(proof, goal, NULL) ? NULL : "their calls, stores or results may differ";
}

static Term is_defined_too(const Proof *proof, const Definedness *needed) {
    EACH(fact, proof->old.facts) {
        if (fact->holds == needed->holds && term_subsumes(needed->where, fact->where))
            return term_truth(true);
    }
    return term_implies(needed->where, needed->holds);
}

/* The old version touches the same bytes with no call in between, so they are there. */
static Term is_touched_too(const Proof *proof, const Touch *needed) {
    TermList witnesses = {0};
    for (int is_loose = 0; is_loose < 2; is_loose++) {
        EACH(touch, proof->old.touches) {
            bool is_same_place = touch->spot.base == needed->spot.base;
            bool is_alike = touch->spot.size == needed->spot.size && strcmp(touch->spot.kind, needed->spot.kind) == 0;
            if (touch->spot.size < needed->spot.size || (needed->spot.size == 0) != (touch->spot.size == 0) ||
                is_loose == is_same_place || (is_loose && (!is_alike || witnesses.count >= MOST_WITNESSES)))
                continue;
            if (is_same_place && touch->world == needed->world && term_subsumes(needed->where, touch->where))
                return term_truth(true);
            PUSH(witnesses, term_and(touch->where, term_and(term_eq(touch->world, needed->world),
                                                            term_eq(touch->spot.base, needed->spot.base))));
        }
    }
    return term_implies(needed->where, term_junction(TERM_OR, witnesses));
}

static const char *doubt_about_faults(Proof *proof, const Trace *new) {
    EACH(fact, new->facts) {
        if (!follows_from_all(proof, is_defined_too(proof, fact)))
            return arena_format("the new version may %s where the old one did not", fact->fault);
    }
    TermList goals = {0};
    EACH(touch, new->touches)
        PUSH(goals, is_touched_too(proof, touch));
    return follows_from_all(proof, term_junction(TERM_AND, goals))
               ? NULL
               : "the new version may read memory that the old one did not";
}

/* NULL once they are proved the same. */
static const char *doubt_about(Proof *proof) {
    proof->guesses = (Table){0};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Trace new = {NEW, .exits = {0}};
        if (!trace_version(proof, &new))
            return proof->obstacle;
        if (cycles_guess_again(proof, &new))
            continue;
        const char *doubt = doubt_about_loops(proof, &new);
        doubt = doubt ? doubt : doubt_about_ends(proof, &new);
        proof->may_have_hoisted |= !doubt;
        return doubt ? doubt : doubt_about_faults(proof, &new);
    }
    return "no relation was found between the variables of their loops";
}

static const char *attempt(Proof *proof, Shape shape) {
    proof->shape = shape;
    proof->is_spent = false;
    proof->old = (Trace){OLD, .exits = {0}};
    proof->trial = (Trace){NEW, .is_trial = true};
    proof->obstacle = NULL;
    long spent = proof->comparison->terms_asked;
    proof->terms_left = (int)wide_max(FEWEST_TERMS, (long)MOST_TERMS * TERMS_TO_HALVE / (TERMS_TO_HALVE + spent));
    proof->terms_left = proof->change->is_edited ? proof->terms_left : FEWEST_TERMS / (spent > TERMS_TO_HALVE ? 4 : 1);
    if (!trace_version(proof, &proof->old) || (proof->old.cycles.count > 0 && !trace_version(proof, &proof->trial)))
        return proof->obstacle;
    if (proof->old.cycles.count > proof->trial.cycles.count)
        return "a loop has no counterpart in the new version";
    return doubt_about(proof);
}

static void count_calls(Proof *proof, Side side, const Node *node, Table *counts, int depth) {
    EACH(block, node->addressed->blocks) {
        EACH(call, block->code) {
            const Node *callee = call->op == OP_CALL ? node_called(proof->comparison->trees[side].project, call) : NULL;
            Change *change = callee ? change_of(proof->comparison, side, callee) : NULL;
            if (change && !change->is_trusted && depth < 2)
                count_calls(proof, side, callee, counts, depth + 1);
            if (!change || !change->is_trusted || change == proof->change)
                continue;
            TableSlot *slot = table_slot(counts, (uintptr_t)change);
            slot->number += side == OLD ? -1 : 1;
            slot->item = slot->number != 0 ? change : NULL;
        }
    }
}

/* An edit may have put a call of a helper that was there already in the place of its code, or the reverse. */
static bool follows_more_callees(Proof *proof) {
    for (Side side = OLD; side < SIDES; side++)
        count_calls(proof, side, proof->change->nodes[side], &proof->followed, 0);
    for (size_t i = 0; i < proof->followed.size; i++) {
        if (proof->followed.slots[i].item)
            return true;
    }
    return false;
}

/* After an attempt that has failed. */
static const char *attempt_with_invariants(Proof *proof, const char *doubt) {
    if (!doubt || proof->old.cycles.count == 0 || proof->old.cycles.count != proof->trial.cycles.count ||
        proof->is_spent || proof->obstacle)
        return doubt;
    cycles_find_invariants(proof);
    return doubt_about(proof);
}

static bool is_proved_when_rotated(Proof *proof) {
    Proof as_written = *proof;
    for (int tests = 1; tests <= MOST_TESTS; tests++) {
        if (!attempt(proof, (Shape){.tests = tests}))
            return true;
    }
    proof->shape = as_written.shape;
    proof->old = as_written.old;
    proof->trial = as_written.trial;
    proof->obstacle = as_written.obstacle;
    proof->is_spent = as_written.is_spent;
    return false;
}

/* Invariants cost the most, so they come last. */
static const char *attempt_as_written(Proof *proof) {
    const char *doubt = attempt(proof, (Shape){0});
    bool is_rotated =
        proof->old.cycles.count == proof->trial.cycles.count && proof->old.tested_last != proof->trial.tested_last;
    return doubt && is_rotated && is_proved_when_rotated(proof) ? NULL : attempt_with_invariants(proof, doubt);
}

/* Without its first iteration, a loop is entered in the same cases whether or not something was hoisted out of it. */
static bool is_proved_when_peeled(Proof *proof) {
    return proof->may_have_hoisted && proof->old.cycles.count > 0 && !proof->is_spent &&
           !attempt_with_invariants(proof, attempt(proof, (Shape){.peels = true}));
}

static const char *doubt_in_all(Proof *proof) {
    const char *signatures[SIDES];
    for (Side side = OLD; side < SIDES; side++)
        signatures[side] = function_text(proof->change->nodes[side]->function, "signature");
    if (signatures[OLD] && signatures[NEW] && strcmp(signatures[OLD], signatures[NEW]) != 0)
        return "its declaration has changed";
    const char *doubt = attempt_as_written(proof);
    bool is_too_hard = proof->is_spent && !proof->obstacle;
    if (doubt && ((follows_more_callees(proof) && !attempt_as_written(proof)) || is_proved_when_peeled(proof)))
        return NULL;
    const char *moved = doubt ? layout_moved_under(proof->comparison, proof->change) : NULL;
    if (moved)
        return moved[0] == '{' ? "the layout of a struct has changed"
                               : arena_format("the layout of `%s` has changed", moved);
    return doubt && is_too_hard ? "it is too hard for the solver" : doubt;
}

bool prove_same(Comparison *comparison, Change *change) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    terms_begin();
    solver_reset(comparison->driver->solver);
    Proof proof = {comparison, .change = change};
    const char *doubt = driver_is_late(comparison->driver) ? "the time ran out" : doubt_in_all(&proof);
    arena_switch(outer);
    change->reason = doubt ? arena_format("%s", doubt) : NULL;
    arena_free(scratch);
    return !doubt;
}
