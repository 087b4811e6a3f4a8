/* Proposes a loop's facts: where its variables start and how they move, when it goes on and when it ends, what it
 * reads, writes and calls, and what is returned from it. */
#include "engine/baseline/describe/describe.h"

static void describe_entry(Describer describer) {
    Analysis *analysis = describer.procedure->analysis;
    const Loop *loop = &analysis->flow->loops.at[describer.loop];
    describer.kind = FACT_INVARIANT;
    for (int v = 0; v < analysis->function->variables.count; v++) {
        if (!describer.procedure->keys[v] || !bits_has(loop->assigned, v) ||
            !flow_is_live(analysis->flow, loop->head, v))
            continue;
        Term start = state_peek(analysis->graph, analysis->graph->loops[describer.loop].entry, v);
        Term said = start ? entry_express(analysis, describer.loop, start) : NULL;
        if (start && !said)
            said = entry_express(analysis, describer.loop, term_without_wraps(start));
        if (said)
            add_equalities(&describer, proposal_begin(&describer), term_truth(true),
                           analysis_symbol(analysis, ROLE_ENTRY, v), (TermList){&said, 1, 1});
    }
}

/* Transitions stay inside one nest of loops. The code between two nests is no part of either. */
static void describe_transitions(Describer describer, bool *is_undescribed) {
    const Flow *flow = describer.procedure->analysis->flow;
    describer.kind = FACT_TRANSITION;
    for (int to = 0; to < flow->loops.count; to++) {
        if (loop_outermost(flow, to) != loop_outermost(flow, describer.loop) ||
            (to == describer.loop && !describer.has_transitions))
            continue;
        describer.later_loop = to;
        describer.topic = transition_topic(describer.procedure, describer.loop, to);
        PointList points = points_find(describer.procedure, describer.loop, FACT_TRANSITION, describer.topic);
        if (points.count > 0) {
            propose_reach(&describer, points);
            describe_arrival(&describer, &points.at[0], is_undescribed);
        }
    }
}

void describe_loop(Procedure *procedure, int loop, ProposalList *proposals) {
    const Flow *flow = procedure->analysis->flow;
    if (!procedure->analysis->graph->loops[loop].head.path)
        return;
    Describer describer = {procedure, loop, loop, FACT_RETURN, "", proposals, {0}, false};
    describer.has_transitions = loop + 1 < flow->loops.count && flow->loops.at[loop + 1].parent == loop;
    PointList returns = points_find(procedure, loop, FACT_RETURN, "");
    describe_operand(&describer, returns, OPERAND_RESULT, true);
    describe_entry(describer);
    bool *is_undescribed = NEW(bool, procedure->function->statement_count);
    PointList backs = points_find(procedure, loop, FACT_STEP, "");
    if (backs.count > 0) {
        describer.kind = FACT_CONTINUE;
        propose_reach(&describer, backs);
        describer.kind = FACT_STEP;
        describe_arrival(&describer, &backs.at[0], is_undescribed);
        describer.going_on = path_conjuncts(backs.at[0].state.path);
    }
    describer.kind = FACT_EXIT;
    propose_reach(&describer, points_find(procedure, loop, FACT_EXIT, ""));
    describe_transitions(describer, is_undescribed);
    describe_events(describer, is_undescribed);
}

void describe_results(Procedure *procedure, ProposalList *proposals) {
    Describer describer = {procedure, NONE, NONE, FACT_RETURN, "", proposals, {0}, false};
    Analysis *analysis = procedure->analysis;
    PointList returns = points_find(procedure, NONE, FACT_RETURN, "");
    Wide low = WIDE_INFINITY;
    Wide high = -WIDE_INFINITY;
    const Variable *type = NULL;
    EACH(point, returns) {
        Term result = point->operands[OPERAND_RESULT];
        int variable = procedure->function->blocks.at[point->block].operand.variable;
        type = variable >= 0 ? analysis_variable(analysis, variable) : type;
        if (!result || (type && type->type.is_pointer))
            return;
        low = wide_min(low, result->low);
        high = wide_max(high, result->high);
    }
    if (!type || type->type.bits == 1)
        return;
    if (high - low < SMALL_RANGE && (low > type_min(type->type) || high < type_max(type->type))) {
        proposal_add(proposal_begin(&describer),
                     arena_format("%s <= \\result && \\result <= %s", wide_text(low), wide_text(high)));
        return;
    }
    Proposal *least = proposal_begin(&describer);
    for (int bound = 1; bound >= (type->type.is_signed ? -1 : 1); bound--)
        proposal_add(least, arena_format("\\result >= %d", bound));
    for (int v = 0; v < procedure->function->variables.count; v++) {
        const Variable *parameter = analysis_variable(analysis, v);
        if (parameter->kind != VARIABLE_PARAMETER || !procedure->keys[v] || parameter->type.is_pointer ||
            parameter->type.bits == 1)
            continue;
        Proposal *proposal = proposal_begin(&describer);
        proposal_add(proposal, arena_format("\\result < %s", parameter->name));
        proposal_add(proposal, arena_format("\\result <= %s", parameter->name));
        proposal_add(proposal, arena_format("\\result >= %s", parameter->name));
    }
}
