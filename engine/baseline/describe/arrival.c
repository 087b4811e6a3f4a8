/* Proposes what has become of the variables and of memory when a run arrives at a loop's head: after a whole iteration,
 * which makes steps, or after the loop-free code from another head, which makes a transition (a `leg` in the facts
 * file). */
#include "engine/baseline/describe/describe.h"

#include <string.h>

enum { MOST_CASES_IN_FULL = 6 };

static Term as_at_head(Term x, void *analysis) {
    return x->role == ROLE_NEXT ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable) : NULL;
}

static bool names_any(Term x, Bits variables) {
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->variable != NONE && bits_has(variables, (*symbol)->variable))
            return true;
    }
    return false;
}

/* A harmless edit may move a statement from before an unrelated inner loop to after it, and so into another transition.
 * A fact about it would then break, so none is proposed. */
static bool may_move(const Describer *describer, Term left, Term value) {
    const Flow *flow = describer->procedure->analysis->flow;
    const Loop *ends[] = {&flow->loops.at[describer->loop], &flow->loops.at[describer->later_loop]};
    for (int i = 0; i < 2 && describer->loop != describer->later_loop; i++) {
        const Loop *inner = ends[i];
        bool is_passed = !loop_contains(flow, inner, ends[1 - i]->head);
        if (is_passed &&
            (inner->exits.count > 1 || names_any(left, inner->mentioned) || names_any(value, inner->written)))
            return false;
    }
    return describer->loop != describer->later_loop;
}

/* Returns whether every case could be said. */
static bool describe_change(const Describer *describer, const Point *point, Term left, Term value, int variable) {
    Term before = term_rewrite(left, as_at_head, describer->procedure->analysis);
    if (value == before && describer->kind == FACT_TRANSITION)
        return true;
    if (term_size(value) > LARGEST_VALUE || may_move(describer, left, value))
        return false;
    CaseList cases = {0};
    Case whole = {term_truth(true), term_truth(true), named_at(describer, point, value, variable)};
    bool is_complete = cases_add(describer, whole, &cases);
    bool is_described = is_complete && all_values(cases).count > 0;
    /* In a long body, most paths leave most things alone. */
    EACH(one, cases) {
        if (one->value == before && cases.count > MOST_CASES_IN_FULL) {
            one->value = NULL;
            is_complete = false;
        }
    }
    propose_cases(describer, left, cases, is_complete);
    return is_described;
}

/* A step that passes inner loops says only what does not depend on them; its transitions say the rest. */
static bool is_left_to_transitions(const Describer *describer, Term value) {
    return describer->kind == FACT_STEP &&
           (term_has_role(value, ROLE_HEAD) || (describer->has_transitions && value->kind == TERM_ITE));
}

static void describe_variables(const Describer *describer, const Point *point) {
    const Procedure *procedure = describer->procedure;
    Analysis *analysis = procedure->analysis;
    for (int v = 0; v < procedure->function->variables.count; v++) {
        Term value = procedure->keys[v] && flow_is_live(analysis->flow, point->block, v)
                         ? state_peek(point->graph, point->state, v)
                         : NULL;
        Term now = analysis_symbol(analysis, ROLE_VARIABLE, v);
        if (!value || value == now || analysis_variable(analysis, v)->kind == VARIABLE_ADDRESS)
            continue;
        Term next = analysis_symbol(analysis, ROLE_NEXT, v);
        bool is_described =
            !is_left_to_transitions(describer, value) && describe_change(describer, point, next, value, v);
        if (!is_described && !describer->has_transitions && describer->kind == FACT_STEP &&
            vocabulary_is_numeric(analysis, now)) {
            propose_formula(describer, term_le(now, next));
            propose_formula(describer, term_le(next, now));
        }
    }
}

/* Says when a field is certain to be written, where what it then holds cannot be said. */
static void describe_writes(const Describer *describer, const Point *point, int counter) {
    const Analysis *analysis = describer->procedure->analysis;
    Term before = analysis_symbol(analysis, ROLE_VARIABLE, counter);
    Term count = term_replace(state_read(point->graph, point->state, counter), before, term_constant(0));
    const char *text = arena_format("%s > 0", analysis_variable(analysis, counter)->name);
    CaseList cases = {0};
    if (term_size(count) > LARGEST_VALUE || (describer->has_transitions && may_move(describer, before, count)))
        return;
    cases_add(describer, (Case){term_truth(true), term_truth(true), named_at(describer, point, count, NONE)}, &cases);
    EACH(one, cases) {
        if (!one->value || one->value->low <= 0)
            continue;
        Proposal *proposal = proposal_begin(describer);
        proposal_add(proposal, guarded_text(describer, count->low > 0 ? term_truth(true) : one->likely, text));
        proposal_add(proposal, guarded_text(describer, one->sure, text));
    }
}

static int counter_of(const Function *function, int view) {
    const char *field = counted_field(function->variables.at[view].view);
    for (int v = 0; field && v < function->variables.count; v++) {
        if (function->variables.at[v].counted && strcmp(function->variables.at[v].counted, field) == 0)
            return v;
    }
    return NONE;
}

static bool may_precede(const Event *event, const Point *point, int counter, const Analysis *analysis) {
    if (counter != NONE)
        return state_peek(point->graph, point->state, counter) != analysis_symbol(analysis, ROLE_VARIABLE, counter);
    int view = event->statement->target;
    return state_peek(point->graph, point->state, view) != analysis_symbol(analysis, ROLE_VARIABLE, view);
}

static void describe_memory(const Describer *describer, const Point *point, bool *is_undescribed) {
    Procedure *procedure = describer->procedure;
    const Flow *flow = procedure->analysis->flow;
    FactScope scope = describer_scope(describer, false);
    TermList described = {0};
    TermList failed = {0};
    IntList counters = {0};
    EACH(event, procedure_segment(procedure, describer->loop)->events) {
        const Statement *store = event->statement;
        bool is_on_the_way = loop_contains(
            flow,
            &flow->loops.at[describer->kind == FACT_STEP ? describer->loop : loop_outermost(flow, describer->loop)],
            store->block);
        if (store->op != OP_STORE || !is_on_the_way || !procedure->function->variables.at[store->target].view)
            continue;
        int counter = counter_of(procedure->function, store->target);
        if (!may_precede(event, point, counter, procedure->analysis))
            continue;
        Term place = event_place(procedure, event, analysis_symbol(procedure->analysis, ROLE_NEXT, store->target));
        if (term_list_find(described, place) == NONE && term_list_find(failed, place) == NONE) {
            Term contents = state_peek(point->graph, point->state, store->target);
            bool is_described =
                contents && fact_print(&scope, place) &&
                describe_change(describer, point, place, event_place(procedure, event, contents), store->target);
            term_list_add_once(is_described ? &described : &failed, place);
        }
        is_undescribed[store->id] |= term_list_find(failed, place) != NONE;
        if (counter != NONE && term_list_find(failed, place) != NONE)
            int_list_add_once(&counters, counter);
    }
    EACH(counter, counters)
        describe_writes(describer, point, *counter);
}

void describe_arrival(const Describer *describer, const Point *point, bool *is_undescribed) {
    describe_variables(describer, point);
    if (describer->kind == FACT_TRANSITION || !describer->has_transitions)
        describe_memory(describer, point, is_undescribed);
}
