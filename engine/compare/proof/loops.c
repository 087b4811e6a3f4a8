/* Pairs the loops of the two versions, and guesses how their variables are related: equal, or moving in proportion, as
 * a counter that starts at one does with one that starts at zero, or a pointer with an index. */
#include "engine/compare/proof/symbolic.h"

#include <stdlib.h>

enum { MOST_GUESSES = 4, MOST_CANDIDATES = 24 };

static Term any_value_of(const Variable *variable) {
    return term_fresh_number(type_min(variable->type), type_max(variable->type));
}

static void give_memory(Proof *proof, Cycle *cycle, Term world, Term token) {
    if (cycle->has_calls) {
        Term returns =
            term_nonzero(result_of(proof, apply(proof, name_term(proof, "returns"), world), (Type){.bits = 1}));
        cycle->head.world = world;
        cycle->head.memory = memory_at_start(token);
        if (proof->comparison->language->pointer_arithmetic)
            cycle->head.is_alive = term_indicator(term_and(term_nonzero(cycle->entry.is_alive), returns));
    } else if (cycle->stored_kinds.count > 0) {
        cycle->head.memory = memory_in_loop(cycle->entry.memory, token, cycle->stored_kinds);
    }
}

static bool is_taken(const Trace *new, const Cycle *old) {
    EACH(cycle, new->cycles) {
        if ((*cycle)->partner == old)
            return true;
    }
    return false;
}

/* The arms of an `if` may have changed places, so it is the first that is reached in just the same cases. A wrong guess
 * about an earlier loop may hide that, and then it is the first of all. */
static Cycle *partner_for(Proof *proof, const Trace *new, const Cycle *cycle) {
    Term reach = moment_reach(cycle->entry);
    LIST(Cycle *) untaken = {0};
    EACH(old, proof->old.cycles) {
        if ((*old)->parent != (cycle->parent ? cycle->parent->partner : NULL) || is_taken(new, *old))
            continue;
        if (moment_reach((*old)->entry) == reach)
            return *old;
        PUSH(untaken, *old);
    }
    for (int i = 0; untaken.count > 1 && i < untaken.count; i++) {
        Term other = moment_reach(untaken.at[i]->entry);
        Term is_alike = term_and(term_implies(reach, other), term_implies(other, reach));
        if (follows_from_all(proof, term_implies(term_nonzero(untaken.at[i]->entry.is_alive), is_alike)))
            return untaken.at[i];
    }
    return untaken.count > 0 ? untaken.at[0] : NULL;
}

/* The new version has been run once already, with the same loops in the same order. */
static Wide step_in_trial(const Proof *proof, int number, const Carried *carried) {
    for (int i = 0; number < proof->trial.cycles.count && i < proof->trial.cycles.at[number]->carried.count; i++) {
        if (proof->trial.cycles.at[number]->carried.at[i].variable == carried->variable)
            return proof->trial.cycles.at[number]->carried.at[i].step;
    }
    return 0;
}

/* How unlikely it is that the one follows the other; NONE when it cannot. */
static int unlikeliness(const Cycle *cycle, const Carried *new, Wide step, const Carried *old) {
    enum { OTHER_TYPE = 8, OTHER_NAME = 16, OTHER_STEP = 32, OTHER_START = 64 };
    Wide old_step = old->step;
    bool is_in_step = step != 0 && old_step != 0 && step % old_step == 0;
    if ((step != 0 && old_step != 0 && !is_in_step) ||
        (!is_in_step && new->variable->type.is_pointer != old->variable->type.is_pointer))
        return NONE;
    int places = abs((int)(new - cycle->carried.at) - (int)(old - cycle->partner->carried.at));
    bool starts_near = term_is_constant(term_subtract(new->entry, old->entry));
    bool is_namesake =
        new->variable->name && old->variable->name &&strcmp(new->variable->name, old->variable->name) == 0;
    return (int)wide_min(places, OTHER_TYPE - 1) + OTHER_TYPE * !type_equal(new->variable->type, old->variable->type) +
           OTHER_NAME * !is_namesake + OTHER_STEP * (step != old_step) +
           OTHER_START * ((new->entry != old->entry) + !starts_near + ((step == 0) != (old_step == 0)));
}

/* The likeliest but so many; NULL when there are no more. */
static const Carried *leader_for(const Cycle *cycle, const Carried *new, Wide step, int passed) {
    const Carried *leader = NULL;
    long last_rank = NONE;
    for (int round = 0; round <= passed && passed < MOST_GUESSES; round++) {
        long best = NONE;
        leader = NULL;
        EACH(old, cycle->partner->carried) {
            int cost = unlikeliness(cycle, new, step, old);
            long rank = (long)cost * cycle->partner->carried.count + (old - cycle->partner->carried.at);
            if (cost != NONE && rank > last_rank && (!leader || rank < best)) {
                leader = old;
                best = rank;
            }
        }
        if (!leader)
            break;
        last_rank = best;
    }
    return leader;
}

/* The follower's value where its leader has this one. It is right on entry by its form. */
static Term following(const Carried *new, Term value) {
    const Carried *old = new->leader;
    Term moved = term_combine(new->entry, new->factor, term_subtract(value, old->entry));
    return new->variable->no_overflow && !new->variable->type.is_pointer && old->variable->no_overflow
               ? moved
               : term_wrap(moved, new->variable->type);
}

static TableSlot *guess_for(Proof *proof, int number, const Carried *carried) {
    return table_slot(&proof->guesses, (uint64_t)number << 32 | (uint32_t)carried->slot);
}

static void relate(Proof *proof, int number, Cycle *cycle, Carried *new) {
    Wide step = step_in_trial(proof, number, new);
    const Carried *old = new->leader = leader_for(cycle, new, step, guess_for(proof, number, new)->number);
    if (!old) {
        new->head = any_value_of(new->variable);
        return;
    }
    new->factor = step != 0 && old->step != 0 ? step / old->step : 1;
    /* Equal values that are written otherwise would make every later term differ. */
    Term starts_alike = term_implies(moment_reach(cycle->entry), term_eq(new->entry, old->entry));
    if (new->factor == 1 && !term_is_constant(term_subtract(new->entry, old->entry)) &&
        follows_from_all(proof, starts_alike))
        new->entry = old->entry;
    new->head = following(new, old->head);
}

void cycle_begin(Proof *proof, Trace *trace, Cycle *cycle) {
    bool is_guessed = trace->side == NEW && !trace->is_trial;
    cycle->partner = is_guessed ? partner_for(proof, trace, cycle) : NULL;
    const Cycle *old = cycle->partner;
    if (is_guessed && (!old || old->has_calls != cycle->has_calls ||
                       (!old->has_calls && (old->stored_kinds.count > 0) != (cycle->stored_kinds.count > 0)))) {
        proof->obstacle = old ? "a loop has other effects than it had" : "a loop has no counterpart in the old version";
        return;
    }
    give_memory(proof, cycle, old ? old->head.world : any_token(), old ? memory_token(old->head.memory) : any_token());
    EACH(carried, cycle->carried) {
        if (old)
            relate(proof, trace->cycles.count, cycle, carried);
        else
            carried->head = any_value_of(carried->variable);
        cycle->head.values[carried->slot] = carried->head;
    }
}

bool cycles_guess_again(Proof *proof, const Trace *new) {
    for (int number = 0; number < new->cycles.count; number++) {
        const Cycle *cycle = new->cycles.at[number];
        Term repeats = term_and(moment_reach(cycle->back), moment_reach(cycle->partner->back));
        if (cycle->partner->back.path)
            repeats = term_and(repeats, term_nonzero(cycle->partner->back.is_alive));
        EACH(carried, cycle->carried) {
            if (!carried->leader ||
                follows_from_all(
                    proof, term_implies(repeats, term_eq(carried->back, following(carried, carried->leader->back)))))
                continue;
            guess_for(proof, number, carried)->number++;
            return true;
        }
    }
    return false;
}

/* A formula over a loop's heads, and whether it is still believed. */
typedef struct {
    Term at_head;
    bool holds;
} Candidate;

typedef LIST(Candidate) CandidateList;

static Term at_entry(Term x, void *cycle) {
    EACH(carried, ((const Cycle *)cycle)->carried) {
        if (carried->head == x)
            return carried->entry;
    }
    return NULL;
}

static Term at_back(Term x, void *cycle) {
    EACH(carried, ((const Cycle *)cycle)->carried) {
        if (carried->head == x)
            return carried->back;
    }
    return NULL;
}

/* Whether it is over the loop's variables and what was there before the loop. */
static bool is_steady(const Cycle *cycle, Term x) {
    bool steady = true;
    for (int i = 0; i < sum_count(x); i++)
        steady &= at_entry(sum_part(x, i), (void *)cycle) || sum_part(x, i)->id < cycle->first_term;
    return steady;
}

/* A counter keeps to its side of where it started, and goes at most one step past a bound that it is tested against. */
static CandidateList candidates_for(const Cycle *cycle) {
    CandidateList candidates = {0};
    TermList tests =
        cycle->back.path ? term_members(TERM_AND, path_condition(cycle->back.path, cycle->head.path)) : (TermList){0};
    EACH(carried, cycle->carried) {
        if (carried->step >= 0)
            PUSH(candidates, ((Candidate){term_le(carried->entry, carried->head), true}));
        if (carried->step <= 0)
            PUSH(candidates, ((Candidate){term_le(carried->head, carried->entry), true}));
        EACH(test, tests) {
            Term side = term_is_comparison(term_atom(*test)) ? term_atom(*test)->parts[0] : NULL;
            if (!side || sum_coefficient_of(side, carried->head) == 0 || !is_steady(cycle, side) || carried->step == 0)
                continue;
            Term earlier = term_replace(*test, carried->head, term_offset(carried->head, -carried->step));
            Term towards =
                term_scale(side, (sum_coefficient_of(side, carried->head) > 0) == (carried->step > 0) ? 1 : -1);
            Term within = term_atom(*test)->kind == TERM_EQ ? term_le(towards, term_constant(0)) : earlier;
            PUSH(candidates, ((Candidate){within, true}));
            PUSH(candidates, ((Candidate){term_or(within, term_eq(carried->head, carried->entry)), true}));
        }
    }
    candidates.count = (int)wide_min(candidates.count, MOST_CANDIDATES);
    return candidates;
}

/* Houdini. Only what was known before a loop may establish its invariants, and nothing of its own head. */
static void find_invariants(Proof *proof, const Cycle *cycle, TermList *known) {
    CandidateList candidates = candidates_for(cycle);
    Term enters = term_and(moment_reach(cycle->entry), term_nonzero(cycle->entry.is_alive));
    Term is_at_head = term_and(moment_reach(cycle->entry), term_nonzero(cycle->head.is_alive));
    Term repeats =
        cycle->back.path ? term_and(moment_reach(cycle->back), term_nonzero(cycle->back.is_alive)) : term_truth(false);
    EACH(candidate, candidates)
        candidate->holds =
            follows(proof, term_implies(enters, term_rewrite(candidate->at_head, at_entry, (void *)cycle)),
                    cycle->first_fact, *known);
    int before = known->count;
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        known->count = before;
        EACH(candidate, candidates) {
            if (candidate->holds)
                PUSH(*known, term_implies(is_at_head, candidate->at_head));
        }
        EACH(candidate, candidates) {
            bool is_kept =
                !candidate->holds ||
                follows(proof, term_implies(repeats, term_rewrite(candidate->at_head, at_back, (void *)cycle)),
                        cycle->last_fact, *known);
            has_dropped |= !is_kept;
            candidate->holds &= is_kept;
        }
    }
}

/* A pointer that takes an index's place stops where the index did only if it does not wrap. With 64 bits, a program's
 * memory lies in the lower half. */
static void bound_addresses(Proof *proof, const Cycle *cycle) {
    enum { BITS = 64 };
    for (int i = cycle->first_touch; proof->comparison->language->pointer_bits == BITS && i < cycle->last_touch; i++) {
        const Touch *touch = &proof->old.touches.at[i];
        bool walks = false;
        EACH(carried, cycle->carried)
            walks |= touch->spot.size > 0 && carried->step != 0 && term_flows_from(touch->spot.base, carried->head);
        Term is_low = term_lt(touch->spot.base, term_constant(wide_power_of_two(BITS - 1)));
        if (walks)
            PUSH(proof->old.facts, ((Definedness){touch->where, is_low, NULL}));
    }
}

static int count_pointers(const Trace *trace) {
    int count = 0;
    EACH(cycle, trace->cycles) {
        EACH(carried, (*cycle)->carried)
            count += carried->variable->type.is_pointer;
    }
    return count;
}

void cycles_find_invariants(Proof *proof) {
    TermList known = {0};
    EACH(cycle, proof->old.cycles)
        find_invariants(proof, *cycle, &known);
    for (int i = 0; count_pointers(&proof->old) != count_pointers(&proof->trial) && i < proof->old.cycles.count; i++)
        bound_addresses(proof, proof->old.cycles.at[i]);
    EACH(invariant, known)
        PUSH(proof->old.facts, ((Definedness){term_truth(true), *invariant, NULL}));
}
