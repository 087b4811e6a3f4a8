/* Proposes a loop's facts: where its variables start and how they move, when it goes on and when it ends, what it
 * reads, writes and calls, and what is returned from it. */
#include "engine/baseline/describe.h"

#include <string.h>

enum { MOST_ALTERNATIVES = 6, MOST_CASES_IN_FULL = 6, MOST_POINTS = 12, SMALL_RANGE = 1 << 17, LARGEST_VALUE = 20000 };

Printer describer_printer(const Describer *describer, bool hides_wraps) {
    return (Printer){describer->subject, describer->loop, later_word(describer->kind), hides_wraps};
}

Proposal *proposal_begin(const Describer *describer) {
    PUSH(*describer->proposals, ((Proposal){describer->loop, describer->kind, describer->topic, {0}}));
    return &describer->proposals->at[describer->proposals->count - 1];
}

void proposal_add(Proposal *proposal, const char *wording) {
    EACH(known, proposal->wordings) {
        if (wording && strcmp(*known, wording) == 0)
            return;
    }
    if (wording)
        PUSH(proposal->wordings, wording);
}

void propose_formula(const Describer *describer, Term formula) {
    Proposal *proposal = proposal_begin(describer);
    for (int hides_wraps = 1; hides_wraps >= 0; hides_wraps--) {
        Printer printer = describer_printer(describer, hides_wraps);
        proposal_add(proposal, formula_text(&printer, formula));
    }
}

/* Leaves out the members of a conjunction that others imply. */
static Term shortened(Term guard) {
    TermList members = term_members(TERM_AND, guard);
    TermList kept = {0};
    for (int i = 0; i < members.count; i++) {
        bool is_implied = false;
        for (int j = i + 1; j < members.count; j++)
            is_implied |= term_subsumes(members.at[j], members.at[i]);
        EACH(other, kept)
            is_implied |= term_subsumes(*other, members.at[i]);
        if (!is_implied)
            PUSH(kept, members.at[i]);
    }
    return term_junction(TERM_AND, kept);
}

static void add_equalities(const Describer *describer, Proposal *proposal, Term guard, Term left, TermList values) {
    for (int hides_wraps = 1; hides_wraps >= 0 && guard->kind != TERM_FALSE; hides_wraps--) {
        Printer printer = describer_printer(describer, hides_wraps);
        const char *name = number_text(&printer, left);
        const char *text = guard->kind == TERM_TRUE ? "" : formula_text(&printer, shortened(guard));
        const char *joint = text && *text ? " ==> " : "";
        EACH(value, values) {
            const char *right = number_text(&printer, *value);
            text = text && name && right ? arena_format("%s%s%s == %s", text, joint, name, right) : NULL;
            joint = " || ";
        }
        proposal_add(proposal, text);
    }
}

/* The values of all cases, or none when one cannot be said or they are many. */
static TermList all_values(CaseList cases) {
    TermList values = {0};
    EACH(one, cases) {
        if (!one->value)
            return (TermList){0};
        term_list_add_once(&values, one->value);
    }
    return values.count <= MOST_ALTERNATIVES ? values : (TermList){0};
}

/* Cases with one value become one fact. */
static void propose_cases(const Describer *describer, Term left, CaseList cases, bool is_complete) {
    TermList values = is_complete ? all_values(cases) : (TermList){0};
    bool is_exact = true;
    EACH(one, cases)
        is_exact &= one->likely == one->sure && one->sure->kind != TERM_FALSE;
    if (values.count == 1 || (values.count > 1 && !is_exact))
        add_equalities(describer, proposal_begin(describer), term_truth(true), left, values);
    for (int i = 0; i < cases.count && values.count != 1; i++) {
        Case one = cases.at[i];
        if (!one.value)
            continue;
        Proposal *proposal = proposal_begin(describer);
        add_equalities(describer, proposal, one.likely, left, (TermList){&one.value, 1, 1});
        add_equalities(describer, proposal, one.sure, left, (TermList){&one.value, 1, 1});
    }
}

static Term as_at_head(Term x, void *analysis) {
    return x->role == ROLE_NEXT ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable) : NULL;
}

/* Returns whether every case could be said. */
static bool describe_step(const Describer *describer, const Point *back, Term left, Term value, int variable) {
    CaseList cases = {0};
    if (term_size(value) > LARGEST_VALUE)
        return false;
    Case whole = {term_truth(true), term_truth(true), named_at(describer, back, value, variable)};
    bool is_complete = cases_add(describer, whole, &cases);
    bool is_described = is_complete && all_values(cases).count > 0;
    /* In a long body, most paths leave most things alone. */
    Term before = term_rewrite(left, as_at_head, describer->subject->analysis);
    EACH(one, cases) {
        if (one->value == before && cases.count > MOST_CASES_IN_FULL && !is_described)
            one->value = NULL;
    }
    propose_cases(describer, left, cases, is_complete);
    return is_described;
}

static void describe_variables(Describer *describer, const Point *back) {
    Subject *subject = describer->subject;
    Analysis *analysis = subject->analysis;
    const Loop *loop = &analysis->flow->loops.at[describer->loop];
    for (int v = 0; v < subject->function->variables.count; v++) {
        if (!subject->keys[v] || !bits_has(loop->assigned, v) || !bits_has(analysis->flow->live[loop->head], v))
            continue;
        Term now = analysis_symbol(analysis, ROLE_VARIABLE, v);
        Term next = analysis_symbol(analysis, ROLE_NEXT, v);
        Term value = state_peek(back->graph, back->state, v);
        describer->kind = FACT_STEP;
        if (value && !describe_step(describer, back, next, value, v) && vocabulary_is_numeric(analysis, now)) {
            propose_formula(describer, term_le(now, next));
            propose_formula(describer, term_le(next, now));
        }
        describer->kind = FACT_INVARIANT;
        Term start = state_peek(analysis->graph, analysis->graph->loops[describer->loop].entry, v);
        Term said = start ? entry_express(analysis, describer->loop, start) : NULL;
        said = said || !start ? said : entry_express(analysis, describer->loop, term_without_wraps(start));
        if (said)
            add_equalities(describer, proposal_begin(describer), term_truth(true),
                           analysis_symbol(analysis, ROLE_ENTRY, v), (TermList){&said, 1, 1});
    }
}

static void describe_reach(const Describer *describer, PointList points) {
    TermList ways = {0};
    EACH(point, points)
        PUSH(ways, reach_condition(describer, point));
    TermList needs = term_members(TERM_AND, shortened(term_junction(TERM_OR, ways)));
    EACH(need, needs)
        propose_formula(describer, *need);
}

/* With `is_guarded`, also which value comes when. A load gets no guard, since moving one changes nothing. */
static bool describe_operand(const Describer *describer, PointList points, int operand, bool is_guarded) {
    CaseList cases = {0};
    bool is_complete = true;
    EACH(point, points) {
        if (!point->operands[operand] || term_size(point->operands[operand]) > LARGEST_VALUE)
            return false;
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
    return values.count > 0;
}

static void describe_range(const Describer *describer, PointList points) {
    Analysis *analysis = describer->subject->analysis;
    Term index = operand_symbol(OPERAND_INDEX);
    Wide low = WIDE_INFINITY;
    Wide high = -WIDE_INFINITY;
    EACH(point, points) {
        low = wide_min(low, point->operands[OPERAND_INDEX]->low);
        high = wide_max(high, point->operands[OPERAND_INDEX]->high);
    }
    Printer printer = describer_printer(describer, false);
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
        const char *limit = bound ? formula_text(&printer, term_le(index, bound)) : NULL;
        proposal_add(proposal, limit ? arena_format("0 <= \\index && %s", limit) : NULL);
        proposal_add(proposal, limit);
    }
}

/* What an iteration leaves in a place is sturdier than what one store puts there, so that comes first. */
static void describe_stores(Describer *describer, const Point *back, const char *topic) {
    const Graph *graph = subject_iteration(describer->subject, describer->loop);
    PointList points = points_find(describer->subject, describer->loop, FACT_STORE, topic);
    bool is_described = back != NULL;
    TermList places = {0};
    describer->kind = FACT_STEP;
    describer->topic = "";
    EACH(event, graph->events) {
        bool is_own = false;
        EACH(point, points)
            is_own |= point->statement == event->statement;
        int array = event->statement->target;
        Term contents = is_own && back ? state_peek(graph, back->state, array) : NULL;
        is_described &= !is_own || contents;
        if (!contents)
            continue;
        Term place =
            event_place(describer->subject, event, analysis_symbol(describer->subject->analysis, ROLE_NEXT, array));
        if (term_list_find(places, place) != NONE)
            continue;
        PUSH(places, place);
        Printer printer = describer_printer(describer, false);
        Term left = named_at(describer, back, place, NONE);
        is_described &= number_text(&printer, left) &&
                        describe_step(describer, back, left, event_place(describer->subject, event, contents), NONE);
    }
    describer->kind = FACT_STORE;
    describer->topic = topic;
    if (is_described || points.count == 0 || points.count > MOST_POINTS)
        return;
    describe_reach(describer, points);
    describe_operand(describer, points, OPERAND_VALUE, true);
}

static void describe_topic(Describer *describer, const Point *back, const char *topic, bool is_call) {
    describer->kind = is_call ? FACT_CALL : FACT_INDEX;
    describer->topic = topic;
    PointList points = points_find(describer->subject, describer->loop, describer->kind, topic);
    if (points.count == 0 || points.count > MOST_POINTS)
        return;
    if (is_call) {
        describe_reach(describer, points);
        for (int operand = OPERAND_FIRST_ARGUMENT; operand < MOST_OPERANDS; operand++)
            describe_operand(describer, points, operand, true);
        return;
    }
    if (points.at[0].operands[OPERAND_INDEX]) {
        describe_operand(describer, points, OPERAND_INDEX, false);
        describe_range(describer, points);
    }
    describe_stores(describer, back, topic);
}

static void describe_events(Describer *describer, const Point *back) {
    const Graph *graph = subject_iteration(describer->subject, describer->loop);
    Printer printer = describer_printer(describer, false);
    LIST(const char *) topics = {0};
    EACH(event, graph->events) {
        const char *topic = event_topic(&printer, event);
        for (int i = 0; topic && i < topics.count; i++)
            topic = strcmp(topics.at[i], topic) == 0 ? NULL : topic;
        if (topic) {
            PUSH(topics, topic);
            describe_topic(describer, back, topic, event->statement->op == OP_CALL);
        }
    }
}

void describe_loop(Subject *subject, int loop, ProposalList *proposals) {
    if (!subject->analysis->graph->loops[loop].head.path)
        return;
    Describer describer = {subject, loop, FACT_RETURN, "", proposals, {0}};
    PointList returns = points_find(subject, loop, FACT_RETURN, "");
    if (returns.count > 0 && returns.count <= MOST_POINTS)
        describe_operand(&describer, returns, OPERAND_RESULT, true);
    PointList backs = points_find(subject, loop, FACT_STEP, "");
    const Point *back = backs.count > 0 ? &backs.at[0] : NULL;
    if (back) {
        describer.kind = FACT_CONTINUE;
        describe_reach(&describer, backs);
        describe_variables(&describer, back);
        describer.going_on = path_conjuncts(back->state.path);
    }
    describer.kind = FACT_EXIT;
    describe_reach(&describer, points_find(subject, loop, FACT_EXIT, ""));
    describe_events(&describer, back);
}

void describe_results(Subject *subject, ProposalList *proposals) {
    Describer describer = {subject, NONE, FACT_RETURN, "", proposals, {0}};
    Analysis *analysis = subject->analysis;
    PointList returns = points_find(subject, NONE, FACT_RETURN, "");
    Wide low = WIDE_INFINITY;
    Wide high = -WIDE_INFINITY;
    const Variable *type = NULL;
    EACH(point, returns) {
        Term result = point->operands[OPERAND_RESULT];
        int variable = subject->function->blocks.at[point->block].operand.variable;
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
    for (int v = 0; v < subject->function->variables.count; v++) {
        const Variable *parameter = analysis_variable(analysis, v);
        if (parameter->kind != VARIABLE_PARAMETER || !subject->keys[v] || parameter->type.is_pointer ||
            parameter->type.bits == 1)
            continue;
        Proposal *proposal = proposal_begin(&describer);
        for (const char *const *relation = (const char *const[]){"<", "<=", ">=", NULL}; *relation; relation++)
            proposal_add(proposal, arena_format("\\result %s %s", *relation, parameter->name));
    }
}
