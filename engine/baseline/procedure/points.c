/* Finds the points that a fact is about. A topic such as `a[]` or `s->len` takes in the accesses whose address, over
 * the values at the loop's head, has that form. */
#include "engine/baseline/procedure/procedure.h"

#include "common/fs.h"

#include <string.h>

enum { LONGEST_FOLDED_COPY = 16 };

static const char AFTERWARDS[] = " afterwards";

static int array_of(const Statement *access) {
    return access->op == OP_LOAD ? access->operands.at[0].variable : access->target;
}

static bool is_access(const Procedure *procedure, const Statement *statement) {
    if (statement->op != OP_LOAD && statement->op != OP_STORE)
        return false;
    return procedure->function->variables.at[array_of(statement)].view != NULL;
}

Term event_place(const Procedure *procedure, const Event *event, Term array) {
    return term_select(array, procedure->function->variables.at[array_of(event->statement)].rank, event->operands + 1);
}

/* The same access with \index for its last index. A field that stays where it is has none. */
static Term general_place(const FactScope *scope, const Statement *access, const Term *operands) {
    const Procedure *procedure = scope->procedure;
    int array = array_of(access);
    const View *view = procedure->function->variables.at[array].view;
    Term indexes[2] = {operands[1], NULL};
    Term index = operand_symbol(OPERAND_INDEX);
    Term pointer = address_base(procedure->function, indexes[0]);
    if (view->strides.count > 0) {
        indexes[1] = term_scale(index, view->strides.at[view->strides.count - 1]);
    } else if (pointer && view->object == NONE && (pointer != indexes[0] || !*view->path)) {
        indexes[0] = term_combine(pointer, view->element, index);
    }
    return term_select(analysis_symbol(procedure->analysis, ROLE_VARIABLE, array), 1 + (indexes[1] != NULL), indexes);
}

static const char *plain_topic(const FactScope *scope, const Statement *statement, const Term *operands) {
    if (statement->op == OP_CALL)
        return statement->callee && !strpbrk(callee_spelling(statement), "\\: ") ? callee_spelling(statement) : NULL;
    if (!is_access(scope->procedure, statement))
        return NULL;
    const char *text = fact_print(scope, general_place(scope, statement, operands));
    const char *index = text ? strstr(text, operand_name(OPERAND_INDEX)) : NULL;
    if (!text || strchr(text, ':'))
        return NULL;
    return index ? arena_format("%.*s%s", (int)(index - text), text, index + strlen(operand_name(OPERAND_INDEX)))
                 : text;
}

/* Whether an event comes after the loop but within one around it. */
static bool event_is_afterwards(const Flow *flow, int loop, const Statement *statement) {
    return !loop_contains(flow, &flow->loops.at[loop], statement->block) &&
           loop_contains(flow, &flow->loops.at[loop_outermost(flow, loop)], statement->block);
}

const char *event_topic(const FactScope *scope, const Statement *statement, const Term *operands) {
    const Flow *flow = scope->procedure->analysis->flow;
    bool is_afterwards = event_is_afterwards(flow, scope->loop, statement);
    const char *topic = is_afterwards || flow->loop_of[statement->block] == scope->loop
                            ? plain_topic(scope, statement, operands)
                            : NULL;
    return topic && is_afterwards ? arena_format("%s%s", topic, AFTERWARDS) : topic;
}

const char *transition_topic(const Procedure *procedure, int from, int to) {
    return arena_format("%+d", int_list_find(procedure->order, to) - int_list_find(procedure->order, from));
}

int later_loop_of(const Procedure *procedure, int loop, FactKind kind, const char *topic) {
    for (int to = 0; kind == FACT_TRANSITION && to < procedure->order.count; to++) {
        if (strcmp(transition_topic(procedure, loop, to), topic) == 0)
            return to;
    }
    return kind == FACT_TRANSITION ? NONE : loop;
}

static Term read_topic(Procedure *procedure, int loop, const char *topic) {
    const char *brackets = strstr(topic, "[]");
    if (brackets)
        topic = arena_format("%.*s%s%s", (int)(brackets + 1 - topic), topic, operand_name(OPERAND_INDEX), brackets + 1);
    const char *error;
    const Syntax *syntax = syntax_parse(topic, &error);
    Term place = syntax ? fact_read_number(procedure, loop, syntax) : NULL;
    return place && place->kind == TERM_SELECT ? place : NULL;
}

static bool match_access(const Procedure *procedure, Term place, const Event *event, Point *point) {
    if (!is_access(procedure, event->statement) || array_of(event->statement) != place->parts[0]->variable)
        return false;
    Term index = operand_symbol(OPERAND_INDEX);
    int last = place->count - 1;
    Term general = address_as_written(procedure->function, place->parts[last]);
    point->scale = (int)sum_coefficient_of(general, index);
    point->start = term_combine(general, -point->scale, index);
    Term start = point_instance(procedure->analysis, point, point->start);
    point->operands[OPERAND_VALUE] = event->statement->op == OP_STORE ? event->operands[0] : NULL;
    if (!start || (last == 2 && event->operands[1] != point_instance(procedure->analysis, point, place->parts[1])))
        return false;
    Term further = term_subtract(address_as_written(procedure->function, event->operands[last]),
                                 address_as_written(procedure->function, start));
    if (point->scale <= 0)
        return further == term_constant(0);
    if (sum_has_pointer(procedure->function, further) || sum_gcd(further) % point->scale != 0 ||
        sum_constant(further) % point->scale != 0)
        return false;
    point->operands[OPERAND_INDEX] = sum_divide_exactly(further, point->scale);
    return true;
}

static bool match_call(const char *callee, const Event *event, Point *point) {
    const Statement *call = event->statement;
    if (call->op != OP_CALL || !call->callee || strcmp(callee_spelling(call), callee) != 0)
        return false;
    /* GCC turns a short copy into an assignment under some flags and not under others. */
    if (strncmp(callee, "mem", strlen("mem")) == 0 && call->operands.count == 3 &&
        call->operands.at[2].variable == OPERAND_CONSTANT && call->operands.at[2].constant <= LONGEST_FOLDED_COPY)
        return false;
    for (int i = 0; i < call->operands.count && OPERAND_FIRST_ARGUMENT + i < MOST_OPERANDS; i++)
        point->operands[OPERAND_FIRST_ARGUMENT + i] = event->operands[i];
    return true;
}

static PointList event_points(Procedure *procedure, int loop, FactKind kind, const char *topic) {
    const Graph *graph = procedure_segment(procedure, loop);
    bool is_afterwards = fs_has_suffix(topic, AFTERWARDS);
    topic = arena_format("%.*s", (int)(strlen(topic) - is_afterwards * strlen(AFTERWARDS)), topic);
    Term place = kind == FACT_CALL ? NULL : read_topic(procedure, loop, topic);
    PointList points = {0};
    EACH(event, graph->events) {
        Point point = {graph, loop, event->state, event->statement->block, .statement = event->statement};
        bool is_in_reach = is_afterwards ? event_is_afterwards(graph->flow, loop, event->statement)
                                         : graph->flow->loop_of[point.block] == loop;
        if (!is_in_reach || (kind == FACT_STORE && event->statement->op != OP_STORE))
            continue;
        if (kind == FACT_CALL ? match_call(topic, event, &point)
                              : place && match_access(procedure, place, event, &point))
            PUSH(points, point);
    }
    return points;
}

static PointList return_points(const Graph *graph, int loop) {
    PointList points = {0};
    EACH(arrival, graph->returns) {
        Operand result = graph->flow->function->blocks.at[arrival->edge.from].operand;
        Point point = {graph, loop, arrival->state, .block = arrival->edge.from};
        if (result.variable != OPERAND_ABSENT)
            point.operands[OPERAND_RESULT] = result.variable == OPERAND_CONSTANT
                                                 ? term_constant(result.constant)
                                                 : state_read(graph, arrival->state, result.variable);
        PUSH(points, point);
    }
    return points;
}

PointList points_find(Procedure *procedure, int loop, FactKind kind, const char *topic) {
    if (kind == FACT_RETURN)
        return return_points(loop == NONE ? procedure->analysis->graph : procedure_segment(procedure, loop), loop);
    if (kind == FACT_INDEX || kind == FACT_STORE || kind == FACT_CALL)
        return event_points(procedure, loop, kind, topic);
    const Graph *graph = kind == FACT_INVARIANT    ? procedure->analysis->graph
                         : kind == FACT_TRANSITION ? procedure_segment(procedure, loop)
                                                   : procedure_iteration(procedure, loop);
    int later_loop = later_loop_of(procedure, loop, kind, topic);
    const LoopNode *node = &graph->loops[later_loop];
    State state = kind == FACT_INVARIANT ? node->head : kind == FACT_TRANSITION ? node->start : node->back;
    PointList points = {0};
    if (kind != FACT_EXIT && state.path)
        PUSH(points, ((Point){graph, loop, state, .block = graph->flow->loops.at[later_loop].head}));
    for (int i = 0; kind == FACT_EXIT && i < node->exits.count; i++)
        PUSH(points, ((Point){graph, loop, node->exits.at[i].state, .block = node->exits.at[i].edge.from}));
    return points;
}
