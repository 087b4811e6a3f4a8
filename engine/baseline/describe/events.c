/* Proposes facts about what happens on the way: which elements are used, what is stored, and what calls are given. */
#include "engine/baseline/describe/describe.h"

enum { MOST_POINTS = 16 };

void describe_operand(const Describer *describer, PointList points, int operand, bool is_guarded) {
    CaseList cases = {0};
    bool is_complete = true;
    if (points.count > MOST_POINTS)
        return;
    EACH(point, points) {
        if (!point->operands[operand] || term_size(point->operands[operand]) > LARGEST_VALUE)
            return;
        Term guard =
            points.count > 1 || describer->kind == FACT_RETURN ? reach_condition(describer, point) : term_truth(true);
        Case whole = {guard, points.count > 1 ? term_truth(false) : term_truth(true),
                      named_at(describer, point, point->operands[operand], NONE)};
        is_complete = is_complete && cases_add(describer, whole, &cases);
    }
    TermList values = is_complete ? all_values(cases) : (TermList){0};
    if (is_guarded)
        propose_cases(describer, operand_symbol(operand), cases, is_complete);
    else if (values.count > 0)
        add_equalities(describer, proposal_begin(describer), term_truth(true), operand_symbol(operand), values);
}

static void describe_range(const Describer *describer, PointList points) {
    Analysis *analysis = describer->procedure->analysis;
    Term index = operand_symbol(OPERAND_INDEX);
    Wide low = WIDE_INFINITY;
    Wide high = -WIDE_INFINITY;
    EACH(point, points) {
        low = wide_min(low, point->operands[OPERAND_INDEX]->low);
        high = wide_max(high, point->operands[OPERAND_INDEX]->high);
    }
    FactScope scope = describer_scope(describer, false);
    Proposal *proposal = proposal_begin(describer);
    if (low < high && low >= 0 && high < SMALL_RANGE)
        proposal_add(proposal, arena_format("0 <= \\index && \\index <= %s", wide_text(high)));
    EACH(condition, describer->going_on) {
        Term side = low < high ? term_inequality_side(*condition) : NULL;
        Term bound = side ? term_subtract(points.at[0].operands[OPERAND_INDEX], side) : NULL;
        TermList symbols = bound ? term_collect(bound, TERM_SYMBOL) : (TermList){0};
        EACH(symbol, symbols) {
            if ((*symbol)->variable == NONE ||
                bits_has(analysis->flow->loops.at[describer->loop].assigned, (*symbol)->variable))
                bound = NULL;
        }
        const char *limit = bound ? fact_print(&scope, term_le(index, bound)) : NULL;
        proposal_add(proposal, limit ? arena_format("0 <= \\index && %s", limit) : NULL);
        proposal_add(proposal, limit);
    }
}

/* A fact about what a place holds after the iteration survives more edits than one about a single store. So stores are
 * described only where arrival.c could not say that. */
static void describe_stores(Describer *describer, const bool *is_undescribed) {
    describer->kind = FACT_STORE;
    PointList points = points_find(describer->procedure, describer->loop, FACT_STORE, describer->topic);
    bool is_needed = false;
    EACH(point, points)
        is_needed |= is_undescribed[point->statement->id];
    if (is_needed && points.count <= MOST_POINTS) {
        propose_reach(describer, points);
        describe_operand(describer, points, OPERAND_VALUE, true);
    }
}

static void describe_topic(Describer *describer, bool is_call, const bool *is_undescribed) {
    describer->kind = is_call ? FACT_CALL : FACT_INDEX;
    PointList points = points_find(describer->procedure, describer->loop, describer->kind, describer->topic);
    bool are_few = points.count > 0 && points.count <= MOST_POINTS;
    if (is_call && are_few) {
        propose_reach(describer, points);
        for (int operand = OPERAND_FIRST_ARGUMENT; operand < MOST_OPERANDS; operand++)
            describe_operand(describer, points, operand, true);
    } else if (are_few && points.at[0].operands[OPERAND_INDEX]) {
        describe_operand(describer, points, OPERAND_INDEX, false);
        describe_range(describer, points);
    }
    if (!is_call)
        describe_stores(describer, is_undescribed);
}

void describe_events(Describer describer, const bool *is_undescribed) {
    const Graph *graph = procedure_segment(describer.procedure, describer.loop);
    NameList topics = {0};
    EACH(event, graph->events) {
        bool is_call = event->statement->op == OP_CALL;
        describer.kind = FACT_INDEX;
        FactScope scope = describer_scope(&describer, false);
        Point point = {graph, describer.loop, event->state, event->statement->block, .statement = event->statement};
        Term operands[2] = {NULL, is_call ? NULL : named_at(&describer, &point, event->operands[1], NONE)};
        describer.topic = event_topic(&scope, event->statement, operands);
        if (describer.topic && !names_include(topics, describer.topic)) {
            PUSH(topics, describer.topic);
            describe_topic(&describer, is_call, is_undescribed);
        }
    }
}
