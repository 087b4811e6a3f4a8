/* Carries goals about ranges of elements backwards through the graph, as InvWeaver does. Take
 *
 *     for (i = 0; i < n; i++) b[i] = a[i] + 1;
 *     for (x = 0; x < n; x++) assert(b[x] > 0);
 *
 * The second loop needs `0 <= p < n ==> b[p] > 0` at its start. The first must keep that for the elements behind it.
 * For those ahead it needs the weakest precondition of its own step, `a[p] + 1 > 0`, which is a goal for the loop
 * before it in turn. */
#include "engine/learn/traversals.h"

enum { MOST_WANTED = 20, LARGEST_GOAL = 140, LARGEST_GUARD = 10, BOUND_COUNT = 2 };

typedef struct {
    Analysis *analysis;
    int loop;
    const Graph *onward;
    TraversalList traversals;
} Carrier;

/* Within a clause, each literal may take the others to be false, and one that implies another adds nothing. */
static Term simplified(Term formula) {
    TermList literals = term_members(TERM_OR, formula);
    EACH(known, literals) {
        EACH(other, literals) {
            if (other != known && term_is_comparison(term_atom(*known)))
                *other = term_replace(*other, term_atom(*known), term_truth((*known)->kind == TERM_NOT));
        }
    }
    EACH(stronger, literals) {
        EACH(weaker, literals) {
            if (stronger != weaker && (*stronger)->kind != TERM_FALSE && term_subsumes(*stronger, *weaker))
                *stronger = term_truth(false);
        }
    }
    return term_junction(TERM_OR, literals);
}

/* Whether its range is plainly empty, as that of `p < k && p > k` is. */
static bool is_vacuous(Term formula) {
    TermList literals = term_members(TERM_OR, formula);
    EACH(first, literals) {
        EACH(second, literals) {
            if (first != second && term_subsumes(term_not(*first), *second))
                return true;
        }
    }
    return false;
}

static bool is_borne_out(const Carrier *carrier, Term formula) {
    const Examples *examples = examples_of_arrays(&carrier->analysis->loops[carrier->loop]);
    return examples->rows.count > 0 && examples_allow_for_all(examples, formula);
}

/* Returns the goal as it is kept, or NULL. */
static Term need(const Carrier *carrier, Term formula) {
    LoopFacts *facts = &carrier->analysis->loops[carrier->loop];
    if (term_size(formula) > LARGEST_GOAL || facts->range_goals.count >= MOST_WANTED)
        return NULL;
    formula = simplified(formula);
    if (is_vacuous(formula) || !term_reads_elements(formula) || term_list_find(facts->range_goals, formula) != NONE ||
        !examples_allow_for_all(examples_of_arrays(facts), formula))
        return NULL;
    PUSH(facts->range_goals, formula);
    return formula;
}

/* Every goal is needed at the loop's start. One that the loop may break is wanted as a lemma too. */
static void want(const Carrier *carrier, Term formula) {
    formula = need(carrier, formula);
    if (formula && is_changed_by_loop(carrier->analysis, carrier->loop, formula))
        PUSH(carrier->analysis->loops[carrier->loop].range_lemmas, formula);
}

/* That one of the loop's stores, or failing those one of its loads, has yet to come to the element. */
static Term is_ahead(const Carrier *carrier, Term element) {
    Term ahead = term_truth(false);
    bool has_store = false;
    EACH(traversal, carrier->traversals) {
        if (traversal->array != element->parts[0] || (has_store && !traversal->is_store))
            continue;
        has_store |= traversal->is_store;
        ahead = term_or(ahead, traversal_ahead(traversal, element->parts[1 + traversal->dimension]));
    }
    return ahead;
}

/* What the element will be once the loop has ended; NULL when that has no name. */
static Term final_value(const Carrier *carrier, Term element) {
    Term value = element;
    EACH(store, carrier->traversals) {
        if (!store->is_store || store->array != element->parts[0])
            continue;
        Term stored = store->stored ? traversal_at(store, store->stored, element->parts[1]) : NULL;
        if (!stored)
            return NULL;
        value = term_ite(traversal_ahead(store, element->parts[1]), stored, value);
    }
    return value;
}

typedef struct {
    TermList elements, values;
} Outcomes;

static Term outcome_of(Term x, void *context) {
    const Outcomes *outcomes = context;
    int place = term_list_find(outcomes->elements, x);
    return place == NONE ? NULL : outcomes->values.at[place];
}

static void want_of_elements_ahead(const Carrier *carrier, Term goal, TermList elements) {
    Outcomes outcomes = {0};
    Term any_ahead = term_truth(false);
    EACH(element, elements) {
        Term value = final_value(carrier, *element);
        if (!value)
            return;
        if (value == *element)
            continue;
        PUSH(outcomes.elements, *element);
        PUSH(outcomes.values, value);
        any_ahead = term_or(any_ahead, is_ahead(carrier, *element));
    }
    want(carrier, term_implies(any_ahead, term_rewrite(goal, outcome_of, &outcomes)));
}

/* A goal at the loop's exit. One that the loop cannot change passes it by in the graph. */
static void take_goal(const Carrier *carrier, Term goal) {
    if (!is_changed_by_loop(carrier->analysis, carrier->loop, goal))
        return;
    want(carrier, goal);
    TermList elements = term_collect(goal, TERM_SELECT);
    EACH(element, elements) {
        want(carrier, term_or(is_ahead(carrier, *element), goal));
        /* Of a swap's two stores, the one that lags does not undo what the other has done. */
        EACH(store, carrier->traversals) {
            if (store->is_store && store->array == (*element)->parts[0] && wide_abs(store->stride) == 1)
                want(carrier, term_or(traversal_ahead(store, (*element)->parts[1 + store->dimension]), goal));
        }
    }
    want_of_elements_ahead(carrier, goal, elements);
}

/* A clause that this iteration needs is needed of every element ahead. */
static void take_goal_of_iteration(const Carrier *carrier, Term clause) {
    TermList elements = term_collect(clause, TERM_SELECT);
    EACH(traversal, carrier->traversals) {
        EACH(element, elements) {
            if ((*element)->parts[0] != traversal->array ||
                (*element)->parts[1 + traversal->dimension] != traversal->index)
                continue;
            int bound = term_has_role(clause, ROLE_BOUND);
            Term later =
                term_contains(clause, term_bound(1)) ? NULL : traversal_at(traversal, clause, term_bound(bound));
            if (!later)
                return;
            Term goal = term_implies(traversal_ahead(traversal, term_bound(bound)), later);
            if (is_changed_by_loop(carrier->analysis, carrier->loop, later))
                want(carrier, goal);
            else
                need(carrier, goal);
            return;
        }
    }
}

/* The counter of a later loop as a bound symbol: the other counters follow it, and it has come from its start. */
static void bind_counter(const Carrier *carrier, int later, const Changing *leader, TermList *clause) {
    const LoopNode *node = &carrier->onward->loops[later];
    Wide size = wide_abs(leader->step);
    Term now = state_read(carrier->onward, node->head, leader->variable);
    Term moved =
        term_scale(term_subtract(now, state_read(carrier->onward, node->entry, leader->variable)), leader->step / size);
    EACH(other, carrier->analysis->loops[later].changing) {
        if (other == leader || !other->has_constant_step)
            continue;
        Term start = state_read(carrier->onward, node->entry, other->variable);
        Term value = other->step % size == 0 ? term_combine(start, other->step / size, moved)
                                             : term_combine(start, other->step, term_div(moved, size));
        EACH(literal, *clause)
            *literal = term_replace(*literal, state_read(carrier->onward, node->head, other->variable), value);
    }
    TermList longer = {0};
    PUSH(longer, term_lt(moved, term_constant(0)));
    PUSH(longer, term_nonzero(term_mod(moved, size)));
    EACH(literal, *clause)
        PUSH(longer, *literal);
    *clause = longer;
}

/* Of the counters in the indexes that the literal reads, the one with the least step; or NULL. */
static const Changing *leading_counter(const Carrier *carrier, int later, Term literal) {
    const Changing *leader = NULL;
    TermList elements = term_collect(literal, TERM_SELECT);
    EACH(counter, carrier->analysis->loops[later].changing) {
        Term now = state_read(carrier->onward, carrier->onward->loops[later].head, counter->variable);
        EACH(element, elements) {
            if (counter->step != 0 && term_contains(*element, now) &&
                (!leader || wide_abs(counter->step) < wide_abs(leader->step)))
                leader = counter;
        }
    }
    return leader;
}

/* The nearest literal that reads an element, or NULL. */
static Term core_of(TermList clause) {
    Term core = NULL;
    EACH(literal, clause)
        core = term_reads_elements(*literal) ? *literal : core;
    return core;
}

/* The counters of the loops around a condition, and the inputs, that serve as indexes in its core become bound
 * symbols. Where some other loop has stopped is no such thing: the condition holds there and not everywhere. */
static void bind_indexes(TermList clause, Term core, TermList counters) {
    TermList elements = term_collect(core, TERM_SELECT);
    TermList unknowns = {0};
    EACH(element, elements) {
        TermList symbols = term_collect(*element, TERM_SYMBOL);
        EACH(symbol, symbols) {
            if (!(*symbol)->is_array && ((*symbol)->role == ROLE_FRESH || term_list_find(counters, *symbol) != NONE))
                term_list_add_once(&unknowns, *symbol);
        }
    }
    Term whole = term_junction(TERM_OR, clause);
    for (int bound = 0, taken = 0; bound < BOUND_COUNT && taken < unknowns.count; bound++) {
        if (term_contains(whole, term_bound(bound)))
            continue;
        EACH(literal, clause)
            *literal = term_replace(*literal, unknowns.at[taken], term_bound(bound));
        taken++;
    }
}

/* A path has many conditions that have nothing to do with the goal, and each would make its queries harder. */
static bool is_useful_guard(Term literal) {
    return term_is_over_variables(literal) &&
           (term_has_role(literal, ROLE_BOUND) || term_size(literal) <= LARGEST_GUARD);
}

/* Leaving out a guard only asks for more. Without its core, or what follows that, there is no clause. */
static TermList named_literals(TermList clause) {
    TermList named = {0};
    Term core = core_of(clause);
    bool is_guard = true;
    for (int i = 0; core && i < clause.count; i++) {
        is_guard &= clause.at[i] != core;
        if (!is_guard && !term_is_over_variables(clause.at[i]))
            return (TermList){0};
        if (!is_guard || is_useful_guard(clause.at[i]))
            PUSH(named, clause.at[i]);
    }
    return named;
}

/* A condition at a block of `onward`, as a clause about this loop's head. */
static TermList clause_at(const Carrier *carrier, const Path *path, int block, Term goal) {
    const Flow *flow = carrier->analysis->flow;
    TermList whole = goals_clause(path, goal);
    TermList clause = {0};
    EACH(literal, whole) {
        if (term_size(*literal) > LARGEST_GOAL && literal + 1 == whole.at + whole.count)
            return (TermList){0};
        if (term_size(*literal) <= LARGEST_GOAL)
            PUSH(clause, with_plain_indexes(*literal));
    }
    TermList counters = {0};
    for (int later = flow->loop_of[block]; later != NONE; later = flow->loops.at[later].parent) {
        Term core = core_of(clause);
        if (loop_contains(flow, &flow->loops.at[later], flow->loops.at[carrier->loop].head) || !core)
            break;
        if (!carrier->onward->loops[later].head.path)
            continue;
        EACH(symbol, carrier->onward->loops[later].changed)
            PUSH(counters, *symbol);
        const Changing *leader = leading_counter(carrier, later, core);
        if (leader)
            bind_counter(carrier, later, leader, &clause);
    }
    Term core = core_of(clause);
    if (!core)
        return (TermList){0};
    bind_indexes(clause, core, counters);
    return named_literals(clause);
}

/* `block` is one of the innermost loop whose counters the condition may name. */
static void take_condition(const Carrier *carrier, const Path *path, int block, Term goal, bool is_inside) {
    TermList clause = clause_at(carrier, path, block, goal);
    if (clause.count == 0)
        return;
    if (is_inside) {
        want(carrier, term_junction(TERM_OR, clause));
        take_goal_of_iteration(carrier, term_junction(TERM_OR, clause));
        return;
    }
    TermList stay = path_conjuncts(carrier->onward->loops[carrier->loop].back.path);
    TermList after_exit = {0};
    TermList unguarded = {0};
    EACH(literal, clause) {
        if (term_list_find(stay, *literal) == NONE)
            PUSH(after_exit, *literal);
        if (term_has_role(*literal, ROLE_BOUND) || term_reads_elements(*literal))
            PUSH(unguarded, *literal);
    }
    /* That an earlier assert has held is on the way to a goal, and seldom has to do with it. */
    Term stronger = term_junction(TERM_OR, unguarded);
    if (term_has_role(stronger, ROLE_BOUND) && is_borne_out(carrier, stronger))
        after_exit = unguarded;
    take_goal(carrier, term_junction(TERM_OR, after_exit));
    /* A loop that goes on until nothing changes meets its goal only as it ends. */
    if (carrier->traversals.count == 0)
        want(carrier, term_junction(TERM_OR, clause));
}

/* The failure of an assert ends the run, so it lies outside every loop. Its test does not. */
static int obligation_test_block(const Flow *flow, const Obligation *obligation) {
    int block = obligation->block;
    while (obligation->holds->kind == TERM_FALSE && flow->function->blocks.at[block].successors.count < 2 &&
           flow->loop_of[block] == NONE && flow->predecessors[block].count > 0)
        block = flow->predecessors[block].at[0];
    return block;
}

static void take_obligations(const Carrier *carrier) {
    const Flow *flow = carrier->analysis->flow;
    EACH(obligation, carrier->onward->obligations) {
        const Finding *finding = finding_for(carrier->analysis, obligation->statement);
        if (!finding || !finding_is_open(finding) ||
            (finding->kind != CHECK_ASSERT && !term_reads_elements(obligation->holds)))
            continue;
        const Loop *own = &flow->loops.at[carrier->loop];
        int block = obligation_test_block(flow, obligation);
        bool is_neighbours = flow->loop_of[block] != NONE && flow->loop_of[block] != carrier->loop;
        if (!is_neighbours || analysis_uses(carrier->analysis, "propagation"))
            take_condition(carrier, obligation->path, block, obligation->holds, loop_contains(flow, own, block));
    }
}

static void take_from_neighbour(const Carrier *carrier, int other) {
    const Flow *flow = carrier->analysis->flow;
    const Loop *shape = &flow->loops.at[other];
    bool surrounds = loop_contains(flow, shape, flow->loops.at[carrier->loop].head);
    State state = surrounds ? carrier->onward->loops[other].back : carrier->onward->loops[other].start;
    int block = surrounds ? shape->head : shape->entries.at[0].from;
    TermList goals = state.path ? carrier->analysis->loops[other].range_goals : (TermList){0};
    EACH(goal, goals) {
        if (surrounds)
            want(carrier, *goal);
        /* A store after an inner loop makes a choice of every element. The inner loop need only keep the goal. */
        Term asked = graph_instantiate(carrier->onward, other, state, *goal);
        if (!surrounds || term_collect(asked, TERM_ITE).count <= term_collect(*goal, TERM_ITE).count)
            take_condition(carrier, state.path, block, asked, false);
    }
}

/* The step of `sum == 2 * i` fails unless `a[i] == 2`. So what keeps a scalar goal is asked of the elements ahead. */
static void repair_steps(const Carrier *carrier) {
    const LoopFacts *facts = &carrier->analysis->loops[carrier->loop];
    const LoopNode *node = &facts->iteration->loops[carrier->loop];
    EACH(wanted, facts->wanted) {
        Term side = (*wanted)->kind == TERM_EQ ? (*wanted)->parts[0] : term_inequality_side(*wanted);
        if (!side || !examples_allow_for_all(examples_of_arrays(facts), *wanted))
            continue;
        Term change = term_subtract(graph_instantiate(facts->iteration, carrier->loop, node->back, side), side);
        change = term_without_wraps(change);
        Term keeps = ((*wanted)->kind == TERM_EQ ? term_eq : term_le)(change, term_constant(0));
        TermList clause =
            clause_at(carrier, node->back.path, carrier->analysis->flow->loops.at[carrier->loop].head, keeps);
        take_goal_of_iteration(carrier, term_junction(TERM_OR, clause));
    }
}

/* A store keeps `out[p - 1] <= out[p]` only if it holds of the new element: `out[k - 1] <= next`. */
static void repair_step_of_range(const Carrier *carrier, Term lemma) {
    const Graph *iteration = carrier->analysis->loops[carrier->loop].iteration;
    State back = iteration->loops[carrier->loop].back;
    TermList elements = term_collect(lemma, TERM_SELECT);
    if (elements.count != 2 || elements.at[0]->parts[0] != elements.at[1]->parts[0] ||
        term_contains(lemma, term_bound(1)))
        return;
    Term next = with_plain_indexes(graph_instantiate(iteration, carrier->loop, back, lemma));
    EACH(store, carrier->traversals) {
        EACH(element, elements) {
            Term offset = term_subtract((*element)->parts[1], term_bound(0));
            if (!store->stored || store->array != (*element)->parts[0] || !term_is_constant(offset))
                continue;
            Term goal = term_replace(next, term_bound(0), term_subtract(store->index, offset));
            TermList clause = goals_clause(back.path, goal);
            if (term_reads_elements(goal) && term_is_over_variables(term_junction(TERM_OR, clause)))
                want(carrier, term_junction(TERM_OR, clause));
        }
    }
}

static void hand_to_children(Analysis *analysis, int parent) {
    for (int loop = analysis->flow->loops.count - 1; loop >= 0; loop--) {
        if (analysis->flow->loops.at[loop].parent != parent)
            continue;
        if (analysis->loops[loop].onward) {
            Carrier carrier = {analysis, loop, analysis->loops[loop].onward, traversals_of(analysis, loop)};
            take_obligations(&carrier);
            for (int other = 0; other < analysis->flow->loops.count && analysis_uses(analysis, "propagation");
                 other++) {
                if (other != loop)
                    take_from_neighbour(&carrier, other);
            }
            repair_steps(&carrier);
            TermList lemmas = analysis->loops[loop].range_lemmas;
            EACH(lemma, lemmas)
                repair_step_of_range(&carrier, *lemma);
        }
        hand_to_children(analysis, loop);
    }
}

void range_goals_hand_down(Analysis *analysis) {
    hand_to_children(analysis, NONE);
}

void learn_range_goals(Analysis *analysis, int loop) {
    EACH(wanted, analysis->loops[loop].range_lemmas)
        lemma_propose(analysis, loop, *wanted);
    traversals_propose_limits(traversals_of(analysis, loop));
}
